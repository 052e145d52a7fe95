# The classes of word that rules/default/80-concepts.rules reads a wording with.
format: 1
lists:
  # With one of these, the whole is not a kind of its head.
  disease-changers:
    [非, 偽, 偽性, 仮性, 類, 無, 抗, 副, 様, 類似, 転移, 転移性, 良性, 胎児, 胎児性, 新生児, 妊娠, 産褥, 不全型]
  # A wording is cut at these, even where no term ends it.
  name-heads: [炎, 癌, 痛, 瘤, 瘻, 腫, 骨折, 腫瘍, 腫瘤, 狭窄, 閉塞, 出血, 梗塞, 損傷, 障害, 潰瘍, 膿瘍, 嚢胞, 結石, 血栓, 麻痺, 血症]
  # When, how and how often. These say nothing about which disease it is.
  circumstances:
    [最重症, 最重症型, 重症型, 重篤, 再, 易, 術後, 術前, 術中, 手術後, 残存, 多発する, 散在性, 散発性, severe, mild, moderate]
  stage-words: [ステージ, stage, grade, グレード]
  courses: [急性, 慢性, 亜急性, 発作性, 持続性, 永続性, 陳旧性, 一過性, acute, chronic, paroxysmal, persistent, old]
  # After a name, these leave it what it is.
  endings: [像, 巣, 状態, 症状, 形成, 感, 傾向, 気味, 徴候, 兆候, 所見, 病変, 発作, 疑い, 合併, 化, 増悪, 急性増悪, 再発, 再燃, 変化]
  # After a name, these say what came of it.
  outcomes: [破裂, 穿孔, 穿通, 嵌頓, 瘢痕, 貯留, 症候群, 合併症, 影, 陰影]
  # A claim writes these after the name.
  sequels: [の術後, 術後, の既往, の再発, の再燃, の増悪, の急性増悪, の治療後, の後遺症]
  features: [非特異性, 非特異的, 非定型, 非典型, 非持続性, 非対称性, 無痛性, 無症状, 無菌性, 小, 大, 中心性]
  # The master has each of these with a narrower meaning than notes give it, so they get no code alone.
  general-words: [虚脱, ブラ, 切断]
  # The master's code for each of these is for the surface of the body.
  surface-words: [腫瘤, 血腫]
  # The organ decides the code of these, so the code of the bare word is wrong for one in an organ.
  site-bound: [高血圧症, 浮腫, 膿瘍, 癌, 悪性腫瘍, 腫瘍, 出血, 損傷, 瘢痕, 硬結, 壊死]
  organs:
    [脳, 肺, 心, 肝, 胆, 膵, 脾, 腎, 胃, 腸, 食道, 咽頭, 喉頭, 気管, 甲状腺, 子宮, 卵巣, 前立腺, 膀胱, 尿管, 門脈, 眼, 網膜, 角膜]
  # Only these, and only on the body's surface, stay what they are: 角膜 + 浮腫 is another disease.
  anywhere:
    [浮腫, 発赤, 腫脹, 紅斑, 紫斑, 皮疹, 発疹, 湿疹, 圧痛, 疼痛, しびれ, 熱感, 冷感, 褥瘡, 掻痒感, 筋力低下, チアノーゼ, 振戦,
     皮下出血, 蜂窩織炎]
  body-surface:
    [全身, 四肢, 上肢, 下肢, 上腕, 前腕, 大腿, 下腿, 手, 足, 手指, 足趾, 指, 趾, 踵, 膝, 肘, 肩, 顔, 顔面, 体幹, 背, 腰,
     胸, 腹, 臀, 殿, 仙骨, 頚, 頭, 創, 刺入, 穿刺, 鼠径, 腋窩, 皮膚, 心窩, 季肋]
