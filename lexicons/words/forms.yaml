# The marks and set words of forms, questionnaires and problem lists.
format: 1
lists:
  ticks: [☑, ■, ☒, ✓, ✔, ✅, ●, ◉, ◎, ○, 〇, ◯]
  circles: [○, 〇, ◯, ◎]
  crosses: [×, ✕, ✗, ✖, ☓]
  empty-boxes: [□, ☐]
  bullet-marks: [・, "-", "*", ※, •, ◆, ◇, ▼, ▶, ★, ☆]
  yes-words: [有, 有り, あり, アリ, ある, あります, はい, 陽性, 該当, "yes"]
  no-words: [無, 無し, なし, ナシ, ない, いいえ, 陰性, 非該当, "no"]
  no-replies:
    [ありません, いません, いない, しません, していない, 出ません, ないです, ないない, いえ, いや, ううん,
     全然, 全くない, 特にない, 特になし, 特にありません, 別に, 認めず, 認めない, ぜんぜん, まったく, 全く]
  unsure-words: [わからない, 分からない, わかりません, 不明]
  # A zero after one of these means that the finding is absent. Stage 0 and PS 0 do not.
  scales: [grade, gr, g, グレード, CTCAE, NRS, VAS, VRS, FS, FPS, スコア, score, スケール, レベル]
  zero-counters: [回, 点, 度, 個, 件]
  counters: [度, 回, 点, 個, 大, 枝, 横指]
  doubt-before: [r/o, rule out, s/o, susp, susp., 疑い, 疑, possible, probable, suspected]
  english-denials: ["no", without, denies, negative for, no evidence of, free of, "not"]
  # Labels that head a list of findings.
  denial-labels: [陰性, 否定, なし, 無, 非該当, denies, negatives, negative, pertinent negatives]
  applying: [認める, 当てはまる, あてはまる, 該当, みる, 見る]
  list-nouns: [症状, 所見, 項目, もの, 事項, 疾患, 随伴症状, ROS, 既往, 副作用, 合併症, 病気]
  differential-labels:
    [鑑別, 鑑別診断, 鑑別疾患, 疑い病名, 疑い疾患, 除外診断, 他に考え得る病名, 他に考えられる病名, DDx, D/D]
  own-labels: [陽性, 陽性所見, 陽性症状, あり, 該当あり, 当てはまる症状, 原疾患, 適応, 疾患, 症状, 現在]
  unable: [できる, いただける]
  # The last characters of the names of diseases, as against symptoms and signs.
  diagnosis-endings:
    [症, 病, 炎, 癌, 肉腫, 筋腫, 腺腫, リンパ腫, 骨髄腫, 気腫, 嚢腫, 芽腫, 膠腫, 膜腫, 管腫, 黒色腫, 中皮腫,
     腫瘍, 不全, 梗塞, 細動, 粗動, 硬変, 喘息, 高血圧, 症候群, 疾患, 潰瘍, 骨折, 結核, 痛風, てんかん, 緑内障,
     白内障, 気胸, 瘤, 嚢胞, 結石, 胆石, 脂肪肝, 卒中, 脳出血, 塞栓, 解離, イレウス, ヘルニア, リウマチ,
     不整脈, 捻転, 捻挫, 脱臼, キャリア]
  # Answers that take the finding for granted.
  still-there: [相変わらず, 変わらない, 変わりない, 変わらず, まだある, 強い, ひどい]
  # Of those, the diseases that a patient lives with, and whose state a note goes on to report.
  chronic-endings:
    [病, 心不全, 腎不全, 肝不全, 呼吸不全, 細動, 硬変, 喘息, 高血圧, リウマチ, てんかん, 認知症, 失調症,
     狭心症, 粗鬆症, 依存症, COPD, CKD, DM, SLE, 網膜症, 腎症, 緑内障, 脂肪肝]
  # These follow a disease, and are not the next in a list of diseases.
  complications: [網膜症, 腎症, 神経障害, 合併症, 後遺症]
