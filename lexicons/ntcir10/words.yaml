# The word lists of Tables 2 and 3 in Nomura et al., NTCIR-10 MedNLP (2013), conflicts included.
format: 1
lists:
  # Table 2, "target morph". The two commas and the circled numbers are morphs of their own.
  stop-morphs: ["#", ところ, ため, とも, "%", 年, 月, 日, 疑い, 来院, ",", 、, ①, ②, ③, ④, ⑤, ⑥, ⑦, ⑧, ⑨, ⑩]
  # UniDic has no class for IPADIC's 名詞-非自立.
  dependent-nouns: [こと, 事, もの, 物, わけ, はず, よう, ほう, うち, とき, 際, 為, 点]
  family: [息子, 娘, 親, 母, 父, 兄, 弟, 姉, 妹]
  negation:
    - なし
    - 無し
    - なく
    - ない
    - せず
    - なかった
    - 認められず
    - 認めず
    - 検出されず
    - ふれず
    - 見られず
    - みられず
    - 得られず
    - 異なる
    - 消失
    - 否定
    - 陰性
    - "0%"
    - 鑑別疾患
    - 改善
    - 離脱
    - 予防
    - 寛解
    - 罹患する
  suspicion:
    - 疑い
    - "考え,"
    - 考え、
    - 考えてよい
    - 考えられた
    - 可能性
    - 危険性
    - 疑う
    - 疑われ
    - 疑った
    - 疑わせ
    - 考慮され
    - 否定できな
    - 考えにく
  positive:
    - ある
    - あり
    - あった
    - "認め,"
    - 認め、
    - 認めた
    - 認める
    - 認められ
    - 見られる
    - みられる
    - 見られた
    - みられた
    - 出現
    - 診断され
    - 訴え
    - による
    - 原因
    - 伴う
    - 伴った
    - 伴い
    - ともなう
    - ともなった
    - ともない
    - なり
  negation-neighbor: ["(-)"]
  positive-neighbor: [改善, 陰性, 診断, " "]
