# Spellings that count as one. Text, terms and the words in rules are all folded alike.
# Width and letter case are always folded.
format: 1
folding:
  sentence_ends: "。．！？"
  # A line break inside running text, as in a report saved at a fixed width, does not end the sentence.
  wrapping:
    width: 20
    ends_with: "、，をにはがのとやも"
    starts_with: "をんっゃゅょるー、，。"
    prose_width: 30
    prose_ends: "すん"
  word_edges:
    # A word that ends in one of these may inflect.
    endings: "ぁ-ん"
    # The tokenizer often cuts medical words wrongly, so a term of this length is believed over it. The script of
    # the term's edge decides. An unbroken script is never cut: DM is not in "admission".
    scripts:
      - {characters: "0-9a-zA-Z", length: 1, unbroken: true}
      - {characters: "ァ-ー", length: 5, unbroken: true}
      - {characters: "㐀-鿿𠀀-𱍊！-～", length: 3}
      - {length: 5}
  variants:
    - {to: 頚, from: [頸]}
    - {to: 腟, from: [膣]}
    - {to: 弯, from: [彎]}
    - {to: 鼠, from: [鼡]}
    - {to: 嚢, from: [囊]}
    - {to: 掻, from: [瘙, 搔]}
    - {to: 剥, from: [剝]}
    - {to: 頬, from: [頰]}
    - {to: 填, from: [塡]}
    - {to: 噛, from: [嚙]}
    - {to: 痩, from: [瘦]}
    - {to: 靱, from: [靭]}
    - {to: 疱, from: [皰]}
    - {to: 傍, from: [旁]}
    - {to: 鬱, from: [欝]}
    - {to: 長, from: [⻑]}
    - {to: 骨, from: [⻣]}
    - {to: 黄, from: [⻩]}
    - {to: 食, from: [⻝]}
    - {to: 歯, from: [⻭]}
    - {to: 青, from: [⻘]}
    - {to: "-", from: ["‐", "–", "—", "―", "−"]}
    - {to: "~", from: ["〜"]}
    - {to: ":", from: ["……", "…", "‥", "・・・"]}
    - {to: "r/o ", from: ["r.o."], not_after: "a-z"}
    - {to: "vs ", from: ["vs."], not_after: "a-z"}
    - {to: バ, from: [ヴァ]}
    - {to: ビ, from: [ヴィ]}
    - {to: ベ, from: [ヴェ]}
    - {to: ボ, from: [ヴォ]}
    - {to: 癌, from: [がん], not_before: "ばじこもぐ"}
    - {to: 癌, from: [ガン], not_after: "ァ-ヶー", not_before: "ァ-ヶー"}
    - {to: 蛋白, from: [タンパク, たんぱく, たん白]}
    - {to: 膀胱, from: [ぼうこう]}
    - {to: 梗塞, from: [こうそく]}
    - {to: 腫瘍, from: [しゅよう]}
    - {to: 潰瘍, from: [かいよう]}
    - {to: 扁桃, from: [へんとう]}
    - {to: 麻痺, from: [麻ひ]}
    - {to: めまい, from: [メマイ]}
    - {to: けいれん, from: [ケイレン]}
    - {to: しびれ, from: [シビレ]}
    - {to: むくみ, from: [ムクミ]}
    - {to: かゆみ, from: [カユミ]}
    - {to: びらん, from: [ビラン], not_after: "ァ-ヶー", not_before: "ァ-ヶー"}
    - {to: てんかん, from: [テンカン]}
    - {to: すりガラス, from: [スリガラス, すり硝子, スリ硝子, 磨りガラス]}
    - {to: くも膜, from: [クモ膜]}
    - {to: 攣縮, from: [れん縮]}
    - {to: 嚢胞, from: [のう胞]}
    - {to: 嚢腫, from: [のう腫]}
    - {to: 嚢状, from: [のう状]}
    - {to: 嚢炎, from: [のう炎]}
    - {to: 胆嚢, from: [胆のう], not_before: "ちえ"}
    - {to: 陰嚢, from: [陰のう]}
    - {to: 涙嚢, from: [涙のう]}
    - {to: 心嚢, from: [心のう], not_before: "ちえっ"}
    - {to: 精嚢, from: [精のう]}
    - {to: 毛嚢, from: [毛のう]}
    - {to: 結膜嚢, from: [結膜のう], not_before: "っ"}
  # Abbreviations that are something else in lower case, such as an English word or a unit.
  keep_case: [ACT, AD, ALL, AS, BE, CAD, COP, HIT, LAP, MCI, MG, MM, MS, NET, OCT, PAD, SAT, TEN, HT, Vf]
