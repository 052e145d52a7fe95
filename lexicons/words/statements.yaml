# Words that show that a sentence or a list is not about the patient.
format: 1
lists:
  harms:
    [合併症, 偶発症, 併発症, 副作用, 副反応, 有害事象, 有害反応, 後遺症, 危険性, 危険, リスク, 不利益, irAE,
     弊害, デメリット, トラブル]
  foreseen:
    [起こりうる, 起こり得る, おこりうる, 生じうる, 生じ得る, 予想される, 予測される, 想定される, 考えられる,
     可能性のある, 注意すべき, 重大な, 説明した, 伴う, 場合の, 起こりえる]
  # Before a harm, these make it one that has happened.
  so-far: [現在, 既存, 入院時, 今回, 過去, 既往, 前回, 出現した, 認めた]
  # One of these near a list of harms shows that it was explained, and did not happen.
  consent-words:
    [同意, 承諾, 署名, 説明, IC, ムンテラ, インフォームド, 術式, 危険性, ことがあります, 場合があります,
     おそれがあります, 可能性があります, 行います, 必要です, おすすめします, お勧めします, ご連絡ください,
     ご相談ください, 了承, 代諾, 面談, 提案, 告知, 適応, 予定術式, 行う旨]
  procedures: [麻酔, 検査, 手術, 輸血, 造影剤, 療法, 治療, 処置, 薬]
  phases: [急性期, 晩期, 当日, 直後, 治療中, 年後, 軽いもの, 重いもの, 軽い, 重い, 軽度, 重度, まれ, 頻度不明]
  criteria-labels:
    [除外基準, 選択基準, 適格基準, 適応基準, 中止基準, 減量基準, 休薬基準, 診断基準, 受診の目安, 禁忌,
     慎重投与, 警告, 効能, 効能・効果, 適応症, 観察項目, 観察点, 観察計画, O-P, 目標, 看護目標, 短期目標,
     長期目標, 予防, コール条件, 報告基準, 参加いただける方, 参加いただけない方, 注意すべき症状, 看護計画,
     説明事項, OP]
  occasions: [とき, 時, 場合, 際, あれば, 出たら, 現れたら, 注意]
  persons: [方, 人, 患者, 患者さん, 患者様, 者]
  explaining: [説明, 指導, 教育, パンフレット, 資料, 講義, 情報提供, 同意, 注意喚起, 了承, 案内]
  watching: [観察, モニター, 再確認, チェック, 評価困難]
  warning-signs: [可能性, 徴候, 兆候, 症状, 初期症状, 前兆, 対処法, 発現時期, 自覚症状, 出現時期]
  chances: [こと, 場合, 可能性, おそれ, 恐れ, 危険, 危険性, リスク]
  befalling: [起こる, 起きる, 起こす, 生じる, 生ずる, 出る, 続く, 残る, 伴う, 現れる, あらわれる, 発症する, 発症し, 治る, なる, 吸収さ]
  rarely: [まれに, 稀に, ごくまれに]
  # With these, a patient is saying what happens to them.
  now-and-then: [時々, ときどき, たまに, 時折, 最近, よく]
  this-case: [本症例, 本例, 自験例, 今回, 本患者, 我々, われわれ, 当院, 当科, あなた]
  how-often: [こと, 事, 場合, 例, 頻度, 割合, 確率, 機会]
  frequencies: [多い, 少ない, まれ, 稀, 希, ほとんど, しばしば]
  statistics: [好発, 発症率, 有病率, 死亡率, 第一選択, 発生率, 生存率, 必発, 再発率, 高率]
  kinds-of-thing: [疾患, 病気, 病態, 症候群, 総称, 危険因子, リスク因子, リスクファクター, 禁忌]
  one-of: [一つ, ひとつ, 1つ, 一種, 一型, 一表現型, 一亜型]
  causes: [原因, 危険因子, リスク因子]
  defining-verbs:
    [引き起こす, もたらす, 招く, 呼ぶ, 呼ばれる, 特徴とする, 分類される, 大別される, 定義される, をいう, を言う, を指す]
  as-a-rule: [通常, 一般に, 一般的に, 多くは, 多くの場合, しばしば, 典型的には, 主に, 主として, 加齢とともに, 加齢に伴い, 年々]
  age-groups: [小児, 乳幼児, 高齢者, 若年者, 若年, 成人, 女性, 男性, 中高年, 日本人]
  textbook-features: [三徴, 3徴, 診断基準, 定義, 好発部位, 好発年齢]
  in-general: [一般に, 一般的に, 一般には, 一般的には, "通常、", 文献上, 文献的, もし, 万一, 万が一, 仮に]
  # These show a consent note more surely than 説明 does.
  consent-forms:
    [同意, 承諾, 署名, IC, ムンテラ, 手術説明, 術前説明, 手術の説明, 麻酔の説明, 検査の説明, 治療の説明,
     挿入の説明, 了承, 代諾, 植込みの説明, 偶発症, を行います, 治療について, 検査について, 手術について,
     術の説明, 鏡の説明, 術式, 説明書, 説明事項, 説明・同意, 使用について, 処方の説明, 導入の説明, 開始前説明,
     補足説明, 行う旨, 利点, について説明, 説明内容, 説明済]
  chief: [主な, おもな, 主たる, 代表的な, 一般的な, よくある, 重篤な]
  # A list of risks that has one of these is of the patient's own risk factors.
  risk-factors: [喫煙, 歴, 肥満, 高齢, 脂質異常症, 高脂血症, HT, DL, 既往]
  # A list of harms that starts with one of these is of what a procedure may do.
  procedural-harms: [出血, 感染, 穿孔, 縫合不全, 神経損傷, 血腫, 気胸, 後出血, 創感染, 疼痛]
  on-the-occasion: [にあたって, にあたり, に際して, に際し, に伴い]
  telling: [話す, 伝える, お話, 言及, 触れる]
  media: [特集, 番組, 記事, ニュース, 講演, 講座, 本, 動画, 広告]
  # With no past tense, each of these says what will or may happen.
  coming-about:
    [なる, 至る, 陥る, つながる, 起こる, 起こす, 生じる, 生ずる, 来す, きたす, 出現する, 発症する, 進む, 招く,
     できる]
  # So do these, in a polite explanation.
  running-its-course: [続く, 残る, 出る, 目立つ, 治まる, おさまる, 消える, わかる, 分かる]
  about-a-study: [本治験, この治験, 本研究, この研究, 本試験, この試験, 本調査]
