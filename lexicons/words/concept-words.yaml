# The classes of word that rules/default/80-concepts.rules reads a wording with.
format: 1
lists:
  # With one of these, the whole is not a kind of its head.
  disease-changers:
    [非, 偽, 偽性, 仮性, 類, 無, 抗, 副, 類似, 転移, 転移性, 良性, 悪性, 陳旧性, 先天, 先天性, 胎児, 胎児性, 新生児, 妊娠, 妊娠性,
     分娩, 産褥, 産褥性, 糖尿病, 糖尿病性, 結核性, 梅毒性, 淋菌性, リウマチ性, 癌性, 真菌性, 心因性]
  # A wording is cut at these, even where no term ends it.
  name-heads: [炎, 癌, 痛, 瘤, 瘻, 腫, 病, 骨折, 腫瘍, 腫瘤, 狭窄, 閉塞, 出血, 梗塞, 損傷, 障害, 潰瘍, 膿瘍, 嚢胞, 結石, 血栓, 麻痺, 血症,
               血腫, 脱臼, 感染, 感染症]
  # Each of these means nothing without the word before it.
  weak-heads: [炎, 症, 病, 瘤, 瘻, 腫, 障害, 異常, 低下, 不全, 困難, 不良, 不能, 病変, 疾患]
  # A note often writes these before their result, without 性.
  causes: [糖尿病, DM, 胆石, 鉄欠乏, 閉塞]
  injuries: [損傷, 骨折, 脱臼, 挫傷, 断裂, 血腫, 破裂]
  # An inflammation is filed under the germ that causes it.
  pathogens:
    [ウイルス, ウイルス性, サイトメガロウイルス, CMV, cytomegalovirus, HSV, HBV, HCV, ヘルペス, カンジダ, アスペルギルス, アメーバ, アメーバ性,
     アニサキス, クレブシエラ, クロストリジウム, difficile]
  # When and how badly. These say nothing about which disease it is.
  circumstances: [最重症, 最重症型, 重症型, 重篤, 再, 残存, 散在性, 散発性, severe, mild, moderate]
  stage-words: [ステージ, stage, grade, グレード]
  courses: [急性, 慢性, 亜急性, 発作性, 持続性, 永続性, 陳旧性, 一過性, acute, chronic, paroxysmal, persistent, old]
  # After a name, these leave it what it is.
  endings: [像, 巣, 状態, 症状, 形成, 感, 傾向, 気味, 徴候, 兆候, 所見, 発作, 疑い, 合併, 増悪, 急性増悪, 再発, 再燃, 性変化, 性病変, 局面]
  # After a name, these say what came of it.
  outcomes: [破裂, 穿孔, 穿通, 嵌頓, 瘢痕, 貯留, 症候群, 合併症, 影, 陰影, 病変, 疾患, 化, 変化, 浸潤, 痕]
  # A claim writes these after the name.
  sequels: [の術後, 術後, の既往, の再発, の再燃, の増悪, の急性増悪, の治療後]
  # With one of these, the whole is a kind of its head. Most hold a word that would be misread alone.
  features:
    [非特異性, 非特異的, 非定型, 非典型, 非持続性, 非対称性, 非機能性, 非代償性, 非虚血性, 非浸潤性, 非通常型, 非B非C, 非触知, 無痛性, 無症状, 無菌性,
     無石, 類円形, 水様, 乳頭状, 乳頭型, 管状, 中心性, 小, 大, 術後, 術前, 術中, 手術後, 低悪性度, 高悪性度, 内分泌, 神経内分泌, 上皮, 細胞, 境界, 原発, 領域]
  # Notes use each of these more widely than the master, which has 虚脱 as a faint and ブラ as a blister.
  general-words: [虚脱, ブラ, ブレブ, 切断, 裂離, 衝動, 反芻, 副鼻, あざ, 糖尿]
  # The master's code for each of these is for the surface of the body.
  surface-words: [腫瘤, 血腫, 膿瘍, 壊死]
  # The same, but notes seldom mean anything else unless they name an organ.
  surface-findings: [浮腫, 瘢痕, 硬結, 高血圧症, 発赤, 発疹, 紅斑症, 水疱症, 皮膚色素沈着, 白斑, 皮膚潰瘍, 疣贅, 黄色腫症]
  # ICD-10 files each of these under its site, so the code of the bare word is wrong for one with a site.
  site-bound:
    [癌, 悪性腫瘍, 腫瘍, 良性腫瘍, 上皮内癌, 腺腫, 乳頭腫, ポリープ, カルチノイド, 結核, 奇形, 先天異常, 静脈瘤, 外傷, 損傷, 骨折, 開放骨折,
     粉砕骨折, 脱臼, 亜脱臼, 捻挫, 熱傷, 第2度熱傷, 挫傷, 打撲傷, 挫創, 切創, 裂創, 裂傷, 咬創, 刺創, 割創, 挫滅創, 擦過傷, 創傷, 血管損傷, 神経損傷,
     靱帯損傷, 筋断裂, 不全麻痺, 単麻痺, 転移性腫瘍, 転移癌, 多発性癌転移, 憩室症, 剥離骨折, 裂離骨折]
  # Each of these says too little to stand for a longer name.
  vague-heads: [感染症, 中毒, 神経症, 精神病, 過敏症, 白血病, 脊髄症, リンパ節症, 後出血, 皮膚瘻, 麻疹, 性行為感染症, 性機能低下]
  # With no word for its course, each of these has the code of the acute disease.
  acute-by-default: [喉頭炎, 咽頭炎, 咽頭喉頭炎, 咽頭痛, 気管炎, 上気道炎, 扁桃炎, 乳腺炎, 膵炎, 細気管支炎, 虫垂炎, 腎盂腎炎]
  chronic-by-default: [鼻炎, 副鼻腔炎, 上顎洞炎, 肺性心, 虚血性心疾患, リンパ管炎, 心内膜炎]
  organs:
    [脳, 頭蓋内, 硬膜, 脊髄, 肺, 葉, 胸膜, 縦隔, 心, 肝, 胆, 膵, 脾, 腎, 胃, 腸, 食道, 腹膜, 腹腔, 骨盤, 筋, 咽頭, 喉頭, 声帯, 気管, 鼻腔,
     甲状腺, 乳腺, 子宮, 卵巣, 卵管, 前立腺, 膀胱, 尿管, 門脈, 動脈, 眼球, 眼窩, 網膜, 角膜, 結膜, 鼓膜]
  # A shadow in one of these is no finding of the lung.
  beyond-the-chest: [脳, 肝, 胆, 膵, 脾, 腎, 胃, 腸, 腹, 骨, 甲状腺, 乳腺, 乳房, 子宮, 卵巣, 前立腺, 膀胱, 皮下, 頚, 鼻, 脂肪]
  # Only these, and only on the body's surface, stay what they are: 角膜 + 浮腫 is another disease.
  anywhere:
    [浮腫, 発赤, 腫脹, 紅斑, 紫斑, 皮疹, 発疹, 湿疹, 圧痛, 疼痛, しびれ, 熱感, 冷感, 褥瘡, 掻痒感, 筋力低下, チアノーゼ, 振戦,
     皮下出血, 蜂窩織炎]
  body-surface:
    [全身, 四肢, 上肢, 下肢, 上腕, 前腕, 大腿, 下腿, 手, 足, 手指, 足趾, 指, 趾, 踵, 膝, 肘, 肩, 顔, 顔面, 体幹, 背, 腰,
     胸, 腹, 臀, 殿, 仙骨, 頚, 頭, 創, 刺入, 穿刺, 鼠径, 腋窩, 皮膚, 心窩, 季肋, 皮下, 頬, 前額, 腹壁, 胸壁, 足底, 足背, 手背, 手掌]
  # Two names are the same with these or without them.
  linking-words: [性, 症, 部, の, 型, ステージ, stage, type]
  # Without its 症, each of these is only a finding, or another disease.
  more-than-findings:
    [炎症, 骨硬化症, 手指硬化症, 身体症状症, 過角化症, 母斑症, 血管腫症, リンパ管腫症, 線維腫症, 骨軟骨腫症, ポリープ症, 腺腫症, 症状精神病]
  name-marks: ["・", "-", " ", "(", ")", "ー"]
  # What an input method offers in place of 症, 腫, 炎, 病, 痛 and other endings.
  slip-endings: [証, 章, 庄, 傷, 種, 園, 秒, 通, 硬塞, 症侯群, 嚢疱, 不善, 骨接]
