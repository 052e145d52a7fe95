# What `medrules import` takes from tables and from the masters. After an edit, import the file again.
format: 1
lists:
  # 万病辞書 and JMED-DICT write these for a row in which they found no disease. Such a row is left out.
  import-rejected: ["-1", "[ERR]"]
  # A cell that holds only one of these is empty. A ditto is too, as sorting a table changes what it means.
  import-no-value:
    ["-", なし, 無し, 無, 該当なし, 該当無し, 不明, 未定, 未設定, コードなし, コード無し, 〃, 同上, 同左, 々, N/A, "NULL", "#N/A",
     "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"]

  # The classes of modifier that go into `master-prefixes`. A site, a cause, a state or a patient group too
  # often makes another disease: 転移性肺癌, 糖尿病性腎症, 陳旧性心筋梗塞, 新生児黄疸.
  import-prefix-classes: [master-positions, master-courses]
  # An ending goes into `master-suffixes` if it holds one of these, and so is a type, a stage or a grade.
  import-suffix-parts: [型, 期, 度, ステージ]
  # A modifier that holds one of these goes into neither: it denies, doubts or dates the finding, is a finding
  # itself, or is a phrase.
  import-unsafe-parts:
    [非, 偽, 状態, 仮性, 無, 未, 不, 疑, 様, 類似, 陰性, の, ない, した, ・, 寛解, 緩解, 回復, 再発, 悪化, 増悪, 潰瘍, 化膿, 外傷, 切迫, 潜在]
  # Nor do these, which as often belong to the word before (手術後肺炎, 画像上肺炎) or make another disease.
  import-unsafe-words:
    [前, 後, 上, 下, 内, 外, 全, 部, 偏, 全身, 末梢, 中枢, 正中, 先端, 過度, 前期, 後期, 夜間, 一時的, 反復性, 周期性, 常習性]

  # A product's name ends where its dosage form or its strength begins.
  import-drug-forms:
    [錠, カプセル, 散, 細粒, 顆粒, 末, 原末, 粉末, 丸剤, シロップ, ドライシロップ, DS, エリキシル, 液, 溶液, 水溶液, 乳剤, ゼリー, フィルム,
     トローチ, 注, 注射, 静注, 筋注, 皮下注, 動注, 髄注, 点滴, 輸液, 注入, 注腸, キット, シリンジ, バッグ, 軟膏, クリーム, ローション, ゲル,
     スプレー, テープ, パップ, パッチ, 貼付剤, 坐剤, 坐薬, サポ, 浣腸, 点眼, 点鼻, 点耳, 眼軟膏, 吸入, エアゾール, エアー, エロゾル,
     ディスカス, エリプタ, タービュヘイラー, レスピマット, 含嗽, うがい, ガーグル, エキス, 配合, パスタ, シャンプー, フォーム, 透析剤,
     眼粘弾剤, 粒状, ディスポ, カートリッジ, 水懸]
  # These stand before a form, and are cut off with it.
  import-drug-form-prefixes:
    [OD, CR, SR, LA, BS, 口腔内崩壊, 徐放, 徐放性, 腸溶, 腸溶性, 舌下, 糖衣, チュアブル, 咀嚼, 分散, 軟, 腟, 膣, 経口, 内服, 内用, 外用, 消毒,
     消毒用, 懸濁, 懸濁性, 懸濁用, 水性, 油性, 持続, 持続性, 皮下, 皮内, 関節, 硝子体内, 腹膜透析, 透析, 小児用, 口腔用, 歯科用, 眼科用,
     耳科用, 耳鼻科用, 眼耳鼻科用, 経皮, ミニ, 後続, 原, 日用, 分包, 用, 製剤, 等]
  import-drug-units:
    ["%", W/V%, w/v%, V/V%, v/v%, vol%, mg, g, μg, mcg, mL, L, mEq, mmol, モル, MBq, IU, 単位, 万, 国際単位, 倍, 号, cm]
  # A name that ends in another kanji keeps its form (赤血球液, 五苓散), unless it is a generic name.
  import-drug-endings: [湯, 飲, 丸, 散, 料, 塩, 酸, 油, 物, 糖, 素, 銀, 鉛, 鉄, 食]
  # Alone these would match other things in a note, so they keep their form or are left out.
  import-drug-ordinary-words:
    [点滴, 点眼, 注射, リン, ロート, アルト, グラン, ゼル, バル, パム, サム, ウズ, カシ, シアノ, オーラ, ランダ, リード, スタン, セット,
     アレルゲン, ホワイト, サイコ, ゴマ, 乳酸, 尿素, 塩酸, 酸素, 窒素, 健胃, 芳香, 白色, 親水, 吸水, 副腎, 赤血球, 血小板]
  # A name is also known without one of these.
  import-drug-salts:
    [塩酸塩, 二塩酸塩, 硫酸塩, リン酸塩, 酢酸塩, 硝酸塩, クエン酸塩, 酒石酸塩, マレイン酸塩, フマル酸塩, コハク酸塩, メシル酸塩, ベシル酸塩,
     トシル酸塩, シュウ酸塩, 安息香酸塩, 臭化水素酸塩, 臭化物, 塩化物, ナトリウム, カリウム, カルシウム, Na, K, Ca, 水和物]
