# What `medrules cohort` counts as a condition although ICD-10 files it in another place.
format: 1
lists:
  # Before the name of a disease, these say when, where or from what it arose, and leave it the same disease:
  # 陳旧性脳梗塞 (I69.3) is a 脳梗塞 (I63). 間質性 and 妊娠 make another disease, and must not be listed.
  cohort-prefixes:
    [陳旧性, 術後, 市中, 院内, 医療・介護関連, 医療介護関連, 人工呼吸器関連, 高血圧性, インフルエンザ, COVID-19,
     新型コロナウイルス, レジオネラ, ニューモシスチス, カリニ, サイトメガロウイルス, アスペルギルス, カンジダ, 真菌性,
     水痘, 麻疹]
  # After the name, these say that the patient has had it.
  cohort-suffixes: [後遺症, の後遺症, 後片麻痺]
