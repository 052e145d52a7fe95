# Findings that charts mostly write in Latin letters or katakana jargon. The shorthand for a finding of another
# file stands there, among its variants. Abbreviations with several senses are in rules/default/16-senses.rules.
format: 1
label: disease
source: {name: starter, note: "Model-written; not reviewed by a clinician."}
# Abbreviations that are something else in lower case. They stand here so that `ntcir10` does not read them.
folding:
  keep_case: [AGE, BAD, CAP, DID, DRESS, IRIS, ION, MASH, ML, SAD, SCI, TIN, WON, AN, DL, DR, FL]
concepts:
  # Heart and vessels
  - {id: "starter:三段脈", name: 三段脈, variants: [trigeminy], codes: {icd10: "R008"}}
  - {id: "starter:ウェンケバッハ型第2度房室ブロック", name: ウェンケバッハ型第2度房室ブロック, variants: [Wenckebach, ウェンケバッハ], codes: {icd10: "I441"}}
  - {id: "starter:左脚後枝ブロック", name: 左脚後枝ブロック, variants: [LPFB, LPHB], codes: {icd10: "I445"}}
  - {id: "starter:促進心室固有調律", name: 促進心室固有調律, variants: [AIVR]}
  - {id: "starter:カテコラミン誘発多形性心室頻拍", name: カテコラミン誘発多形性心室頻拍, variants: [CPVT], codes: {icd10: "I472"}}
  - {id: "starter:高電位", name: 高電位, variants: ["high voltage"]}
  - {id: "starter:ストレインパターン", name: ストレインパターン, variants: ["strain pattern"]}
  - {id: "starter:二枝病変", name: 二枝病変, variants: ["2VD"]}
  - {id: "starter:一枝病変", name: 一枝病変, variants: ["1VD"]}
  - {id: "starter:特発性冠動脈解離", name: 特発性冠動脈解離, variants: [SCAD]}
  - {id: "starter:冠動脈閉塞を伴わない心筋梗塞", name: 冠動脈閉塞を伴わない心筋梗塞, variants: [MINOCA]}
  - {id: "starter:循環血液量減少", name: 循環血液量減少, variants: [hypovolemia, ハイポボレミア, ハイポボレミー]}
  - {id: "starter:心拍再開後症候群", name: 心拍再開後症候群, variants: [PCAS]}
  - {id: "starter:左室流出路閉塞", name: 左室流出路閉塞, variants: [LVOTO]}
  - {id: "starter:拡張相肥大型心筋症", name: 拡張相肥大型心筋症, variants: [D-HCM, DHCM], codes: {icd10: "I420"}}
  - {id: "starter:トランスサイレチン型心アミロイドーシス", name: トランスサイレチン型心アミロイドーシス, variants: [ATTR-CM, ATTRwt], codes: {icd10: "E854"}}
  - {id: "starter:大動脈弁狭窄兼閉鎖不全症", name: 大動脈弁狭窄兼閉鎖不全症, variants: [ASR], codes: {icd10: "I352"}}
  - {id: "starter:僧帽弁狭窄兼閉鎖不全症", name: 僧帽弁狭窄兼閉鎖不全症, variants: [MSR], codes: {icd10: "I052"}}
  - {id: "starter:非細菌性血栓性心内膜炎", name: 非細菌性血栓性心内膜炎, variants: [NBTE]}
  - {id: "starter:肺静脈閉塞症", name: 肺静脈閉塞症, variants: [PVOD], codes: {icd10: "I270"}}
  - {id: "starter:体位性起立頻脈症候群", name: 体位性起立頻脈症候群, variants: [POTS], codes: {icd10: "G908"}}
  - {id: "starter:造影遅延", name: 造影遅延, variants: ["slow flow", "no reflow", no-reflow]}
  - {id: "starter:摩擦音", name: 摩擦音, variants: ["friction rub"]}
  # Lungs
  - {id: "starter:胸膜肺実質線維弾性症", name: 胸膜肺実質線維弾性症, variants: [PPFE]}
  - {id: "starter:慢性進行性肺アスペルギルス症", name: 慢性進行性肺アスペルギルス症, variants: [CPPA, CNPA], codes: {icd10: "B441"}}
  - {id: "starter:睡眠呼吸障害", name: 睡眠呼吸障害, variants: [SDB]}
  - {id: "starter:スクウォーク", name: スクウォーク, variants: [squawk]}
  - {id: "starter:人工呼吸器関連肺障害", name: 人工呼吸器関連肺障害, variants: [VILI, VALI]}
  - {id: "starter:集中治療後症候群", name: 集中治療後症候群, variants: [PICS]}
  # Digestive organs
  - {id: "starter:悪心嘔吐", name: 悪心嘔吐, variants: ["N/V", "N&V", "N/V/D"]}
  - {id: "starter:代謝機能障害関連脂肪肝炎", name: 代謝機能障害関連脂肪肝炎, variants: [MASH]}
  - {id: "starter:類洞閉塞症候群", name: 類洞閉塞症候群, variants: [VOD, "SOS/VOD"], codes: {icd10: "K768"}}
  - {id: "starter:デブリス", name: デブリス, variants: [debris]}
  - {id: "starter:非びらん性胃食道逆流症", name: 非びらん性胃食道逆流症, variants: [NERD], codes: {icd10: "K219"}}
  - {id: "starter:無茎性鋸歯状病変", name: 無茎性鋸歯状病変, variants: ["SSA/P"]}
  - {id: "starter:オピオイド誘発性便秘症", name: オピオイド誘発性便秘症, variants: [OIC], codes: {icd10: "K590"}}
  - {id: "starter:小腸内細菌異常増殖症", name: 小腸内細菌異常増殖症, variants: [SIBO], codes: {icd10: "K908"}}
  - {id: "starter:慢性偽性腸閉塞", name: 慢性偽性腸閉塞, variants: [CIPO]}
  - {id: "starter:腹腔内液体貯留", name: 腹腔内液体貯留, variants: ["free fluid"]}
  # Metabolism, kidneys and urinary tract
  - {id: "starter:若年発症成人型糖尿病", name: 若年発症成人型糖尿病, variants: [MODY]}
  - {id: "starter:空腹時血糖異常", name: 空腹時血糖異常, variants: [IFG]}
  - {id: "starter:特発性アルドステロン症", name: 特発性アルドステロン症, variants: [IHA], codes: {icd10: "E260"}}
  - {id: "starter:中枢性塩類喪失症候群", name: 中枢性塩類喪失症候群, variants: [CSWS]}
  - {id: "starter:鉱質コルチコイド反応性低ナトリウム血症", name: 鉱質コルチコイド反応性低ナトリウム血症, variants: [MRHE], codes: {icd10: "E871"}}
  - {id: "starter:慢性腎臓病に伴う骨ミネラル代謝異常", name: 慢性腎臓病に伴う骨ミネラル代謝異常, variants: [CKD-MBD]}
  - {id: "starter:後天性腎のう胞", name: 後天性腎のう胞, variants: [ACDK, ACKD], codes: {icd10: "N281"}}
  - {id: "starter:非典型溶血性尿毒症症候群", name: 非典型溶血性尿毒症症候群, variants: [aHUS], codes: {icd10: "D593"}}
  - {id: "starter:カルシフィラキシー", name: カルシフィラキシー, variants: [calciphylaxis], codes: {icd10: "I7091"}}
  - {id: "starter:膀胱出口部閉塞", name: 膀胱出口部閉塞, variants: [BOO]}
  - {id: "starter:加齢性腺機能低下症", name: 加齢性腺機能低下症, variants: [LOH症候群]}
  # Blood, immunity and infection
  - {id: "starter:免疫エフェクター細胞関連神経毒性症候群", name: 免疫エフェクター細胞関連神経毒性症候群, variants: [ICANS], codes: {icd10: "G92"}}
  - {id: "starter:移植後リンパ増殖性疾患", name: 移植後リンパ増殖性疾患, variants: [PTLD], codes: {icd10: "D477"}}
  - {id: "starter:輸血関連循環過負荷", name: 輸血関連循環過負荷, variants: [TACO], codes: {icd10: "I501"}}
  - {id: "starter:多発性筋炎・皮膚筋炎", name: 多発性筋炎・皮膚筋炎, variants: ["PM/DM"]}
  - {id: "starter:無筋症性皮膚筋炎", name: 無筋症性皮膚筋炎, variants: [CADM], codes: {icd10: "M331"}}
  - {id: "starter:掌蹠膿疱症性骨関節炎", name: 掌蹠膿疱症性骨関節炎, variants: ["pustulotic arthro-osteitis"], codes: {icd10: "L403"}}
  - {id: "starter:PFAPA症候群", name: PFAPA症候群, variants: [PFAPA], codes: {icd10: "D898"}}
  - {id: "starter:食物蛋白誘発胃腸炎", name: 食物蛋白誘発胃腸炎, variants: [FPIES], codes: {icd10: "K522"}}
  - {id: "starter:皮膚軟部組織感染症", name: 皮膚軟部組織感染症, variants: [SSTI]}
  - {id: "starter:侵襲性肺炎球菌感染症", name: 侵襲性肺炎球菌感染症, variants: [IPD], codes: {icd10: "A491"}}
  - {id: "starter:免疫再構築症候群", name: 免疫再構築症候群, variants: [IRIS]}
  # Tumours
  - {id: "starter:頭頚部扁平上皮癌", name: 頭頚部扁平上皮癌, variants: [HNSCC]}
  - {id: "starter:高分化型管状腺癌", name: 高分化型管状腺癌, variants: [tub1]}
  - {id: "starter:中分化型管状腺癌", name: 中分化型管状腺癌, variants: [tub2]}
  - {id: "starter:非浸潤性小葉癌", name: 非浸潤性小葉癌, variants: [LCIS], codes: {icd10: "D050"}}
  - {id: "starter:膵管内乳頭粘液性腺癌", name: 膵管内乳頭粘液性腺癌, variants: [IPMC], codes: {icd10: "C253"}}
  - {id: "starter:膵管内乳頭粘液性腺腫", name: 膵管内乳頭粘液性腺腫, variants: [IPMA], codes: {icd10: "D136"}}
  - {id: "starter:胆管内乳頭状腫瘍", name: 胆管内乳頭状腫瘍, variants: [IPNB], codes: {icd10: "D376"}}
  - {id: "starter:低異型度虫垂粘液性腫瘍", name: 低異型度虫垂粘液性腫瘍, variants: [LAMN], codes: {icd10: "D373"}}
  - {id: "starter:未分化大細胞リンパ腫", name: 未分化大細胞リンパ腫, variants: [ALCL], codes: {icd10: "C846"}}
  - {id: "starter:皮膚T細胞リンパ腫", name: 皮膚T細胞リンパ腫, variants: [CTCL], codes: {icd10: "C848"}}
  - {id: "starter:Ph陽性急性リンパ性白血病", name: Ph陽性急性リンパ性白血病, variants: ["Ph+ALL"], codes: {icd10: "C910"}}
  - {id: "starter:原発性骨髄線維症", name: 原発性骨髄線維症, variants: [PMF], codes: {icd10: "D474"}}
  - {id: "starter:隆起性皮膚線維肉腫", name: 隆起性皮膚線維肉腫, variants: [DFSP], codes: {icd10: "C449"}}
  - {id: "starter:骨関連事象", name: 骨関連事象, variants: [SRE]}
  - {id: "starter:転移性脊髄圧迫", name: 転移性脊髄圧迫, variants: [MSCC]}
  # Brain, nerves and mind
  - {id: "starter:塞栓源不明脳塞栓症", name: 塞栓源不明脳塞栓症, variants: [ESUS]}
  - {id: "starter:分枝粥腫病", name: 分枝粥腫病, variants: ["branch atheromatous disease"]}
  - {id: "starter:主幹動脈閉塞", name: 主幹動脈閉塞, variants: [LVO]}
  - {id: "starter:若年性ミオクローヌスてんかん", name: 若年性ミオクローヌスてんかん, variants: [JME], codes: {icd10: "G403"}}
  - {id: "starter:焦点意識減損発作", name: 焦点意識減損発作, variants: [FIAS]}
  - {id: "starter:前頭側頭葉変性症", name: 前頭側頭葉変性症, variants: [FTLD, bvFTD], codes: {icd10: "G310"}}
  - {id: "starter:オリーブ橋小脳萎縮症", name: オリーブ橋小脳萎縮症, variants: [OPCA], codes: {icd10: "G238"}}
  - {id: "starter:歯状核赤核淡蒼球ルイ体萎縮症", name: 歯状核赤核淡蒼球ルイ体萎縮症, variants: [DRPLA], codes: {icd10: "G112"}}
  - {id: "starter:多巣性運動ニューロパチー", name: 多巣性運動ニューロパチー, variants: [MMN], codes: {icd10: "G618"}}
  - {id: "starter:MOG抗体関連疾患", name: MOG抗体関連疾患, variants: [MOGAD], codes: {icd10: "G378"}}
  - {id: "starter:MELAS症候群", name: MELAS症候群, variants: [MELAS], codes: {icd10: "E888"}}
  - {id: "starter:ジョルトアクセンチュエイション", name: ジョルトアクセンチュエイション, variants: ["jolt accentuation", jolt]}
  - {id: "starter:解離性同一性障害", name: 解離性同一性障害, variants: [DID]}
  - {id: "starter:発達性協調運動障害", name: 発達性協調運動障害, variants: [DCD]}
  - {id: "starter:回避・制限性食物摂取症", name: 回避・制限性食物摂取症, variants: [ARFID]}
  - {id: "starter:アンヘドニア", name: アンヘドニア, variants: [anhedonia]}
  # Bones, joints and injuries
  - {id: "starter:骨粗鬆症性椎体骨折", name: 骨粗鬆症性椎体骨折, variants: [OVF]}
  - {id: "starter:第2度熱傷", name: 第2度熱傷, variants: [DDB], codes: {icd10: "T302"}}
  - {id: "starter:カットアウト", name: カットアウト, variants: ["cut out", cut-out]}
  - {id: "starter:インピンジメント", name: インピンジメント, variants: [impingement]}
  - {id: "starter:ロッキング", name: ロッキング, variants: [locking]}
  - {id: "starter:膝くずれ", name: 膝くずれ, variants: ["giving way"]}
  - {id: "starter:股関節インピンジメント症候群", name: 股関節インピンジメント症候群, variants: [FAI], codes: {icd10: "M2585"}}
  # Eyes, ears, nose and mouth
  - {id: "starter:原発開放隅角緑内障", name: 原発開放隅角緑内障, variants: [POAG], codes: {icd10: "H401"}}
  - {id: "starter:原発閉塞隅角緑内障", name: 原発閉塞隅角緑内障, variants: [PACG], codes: {icd10: "H402"}}
  - {id: "starter:原発閉塞隅角症", name: 原発閉塞隅角症, variants: [APAC, PACD], codes: {icd10: "H400"}}
  - {id: "starter:前視野緑内障", name: 前視野緑内障, variants: ["preperimetric glaucoma"], codes: {icd10: "H400"}}
  - {id: "starter:網膜神経線維層欠損", name: 網膜神経線維層欠損, variants: [NFLD, RNFLD], codes: {icd10: "H358"}}
  - {id: "starter:視神経乳頭出血", name: 視神経乳頭出血, variants: ["disc hemorrhage"]}
  - {id: "starter:増殖前糖尿病網膜症", name: 増殖前糖尿病網膜症, variants: [PPDR, prePDR]}
  - {id: "starter:非増殖糖尿病網膜症", name: 非増殖糖尿病網膜症, variants: [NPDR]}
  - {id: "starter:のう胞様黄斑浮腫", name: のう胞様黄斑浮腫, variants: [CME], codes: {icd10: "H358"}}
  - {id: "starter:ポリープ状脈絡膜血管症", name: ポリープ状脈絡膜血管症, variants: ["polypoidal choroidal vasculopathy"], codes: {icd10: "H353"}}
  - {id: "starter:硝子体黄斑牽引症候群", name: 硝子体黄斑牽引症候群, variants: [VMT, VMTS]}
  - {id: "starter:漿液性網膜剥離", name: 漿液性網膜剥離, variants: [SRD], codes: {icd10: "H332"}}
  - {id: "starter:網膜色素上皮剥離", name: 網膜色素上皮剥離, variants: [PED], codes: {icd10: "H357"}}
  - {id: "starter:網膜下液", name: 網膜下液, variants: [SRF]}
  - {id: "starter:網膜格子状変性", name: 網膜格子状変性, variants: [lattice, "lattice degeneration"], codes: {icd10: "H354"}}
  - {id: "starter:後部硝子体剥離", name: 後部硝子体剥離, variants: [PVD], codes: {icd10: "H438"}}
  - {id: "starter:網膜動脈分枝閉塞症", name: 網膜動脈分枝閉塞症, variants: [BRAO], codes: {icd10: "H342"}}
  - {id: "starter:点状表層角膜症", name: 点状表層角膜症, variants: [SPK], codes: {icd10: "H161"}}
  - {id: "starter:春季カタル", name: 春季カタル, variants: [VKC], codes: {icd10: "H101"}}
  - {id: "starter:マイボーム腺機能不全", name: マイボーム腺機能不全, variants: [MGD], codes: {icd10: "H028"}}
  - {id: "starter:相対的瞳孔求心路障害", name: 相対的瞳孔求心路障害, variants: [RAPD]}
  - {id: "starter:ANCA関連血管炎性中耳炎", name: ANCA関連血管炎性中耳炎, variants: [OMAAV]}
  - {id: "starter:急性低音障害型感音難聴", name: 急性低音障害型感音難聴, variants: [ALHL], codes: {icd10: "H905"}}
  - {id: "starter:咽喉頭逆流症", name: 咽喉頭逆流症, variants: [LPRD]}
  - {id: "starter:象牙質知覚過敏症", name: 象牙質知覚過敏症, variants: [Hys], codes: {icd10: "K038"}}
  - {id: "starter:歯質くさび状欠損", name: 歯質くさび状欠損, variants: [WSD, NCCL], codes: {icd10: "K031"}}
  - {id: "starter:プロービング時出血", name: プロービング時出血, variants: [BOP]}
  - {id: "starter:ドライソケット", name: ドライソケット, variants: ["dry socket"], codes: {icd10: "K103"}}
  - {id: "starter:口腔扁平苔癬", name: 口腔扁平苔癬, variants: [OLP], codes: {icd10: "L439"}}
  - {id: "starter:白板症", name: 白板症, variants: [leukoplakia]}
  - {id: "starter:口唇口蓋裂", name: 口唇口蓋裂, variants: [CLP]}
  # Skin
  - {id: "starter:特発性じんま疹", name: 特発性じんま疹, variants: [CSU], codes: {icd10: "L501"}}
  # Pregnancy, women and children
  - {id: "starter:急性妊娠脂肪肝", name: 急性妊娠脂肪肝, variants: [AFLP], codes: {icd10: "O266"}}
  - {id: "starter:遷延一過性徐脈", name: 遷延一過性徐脈, variants: ["prolonged deceleration", "prolonged decel"]}
  - {id: "starter:一過性徐脈", name: 一過性徐脈, variants: [deceleration, decel, decelerations]}
  - {id: "starter:基線細変動消失", name: 基線細変動消失, variants: ["loss of variability"]}
  - {id: "starter:卵管卵巣膿瘍", name: 卵管卵巣膿瘍, variants: [TOA], codes: {icd10: "N709"}}
  - {id: "starter:子宮頚部上皮内腫瘍", name: 子宮頚部上皮内腫瘍, variants: [CIN1, CIN2, CIN3], codes: {icd10: "N879"}}
  - {id: "starter:軽度扁平上皮内病変", name: 軽度扁平上皮内病変, variants: [LSIL]}
  - {id: "starter:高度扁平上皮内病変", name: 高度扁平上皮内病変, variants: [HSIL]}
  - {id: "starter:意義不明な異型扁平上皮細胞", name: 意義不明な異型扁平上皮細胞, variants: [ASC-US, ASCUS]}
  - {id: "starter:異型扁平上皮細胞", name: 異型扁平上皮細胞, variants: [ASC-H]}
  - {id: "starter:分葉状頚管腺過形成", name: 分葉状頚管腺過形成, variants: [LEGH]}
  - {id: "starter:子宮内膜異型増殖症", name: 子宮内膜異型増殖症, variants: [AEH], codes: {icd10: "N851"}}
  - {id: "starter:異常子宮出血", name: 異常子宮出血, variants: [AUB]}
  - {id: "starter:月経前不快気分障害", name: 月経前不快気分障害, variants: [PMDD], codes: {icd10: "F328"}}
  - {id: "starter:早発卵巣不全", name: 早発卵巣不全, variants: [POF], codes: {icd10: "E283"}}
  - {id: "starter:閉経関連泌尿生殖器症候群", name: 閉経関連泌尿生殖器症候群, variants: [GSM]}
  - {id: "starter:遺伝性乳癌卵巣癌症候群", name: 遺伝性乳癌卵巣癌症候群, variants: [HBOC], codes: {icd10: "R798"}}
  - {id: "starter:在胎不当過小児", name: 在胎不当過小児, variants: ["small for gestational age"]}
  - {id: "starter:先天性肺気道奇形", name: 先天性肺気道奇形, variants: [CPAM, CCAM]}
  - {id: "starter:修正大血管転位", name: 修正大血管転位, variants: [ccTGA, cTGA], codes: {icd10: "Q205"}}
  - {id: "starter:部分肺静脈還流異常", name: 部分肺静脈還流異常, variants: [PAPVC, PAPVR], codes: {icd10: "Q263"}}
  - {id: "starter:左上大静脈遺残", name: 左上大静脈遺残, variants: [PLSVC], codes: {icd10: "Q261"}}
  - {id: "starter:小児多系統炎症性症候群", name: 小児多系統炎症性症候群, variants: [MIS-C]}
  - {id: "starter:痙攣重積型二相性急性脳症", name: 痙攣重積型二相性急性脳症, variants: [AESD], codes: {icd10: "G934"}}
  - {id: "starter:乳幼児突発性危急事態", name: 乳幼児突発性危急事態, variants: [ALTE, BRUE], codes: {icd10: "R688"}}
  - {id: "starter:虐待による頭部外傷", name: 虐待による頭部外傷, variants: [AHT]}
  # Senses of abbreviations
  - {id: "starter:う蝕第1度", name: う蝕第1度, codes: {icd10: "K020"}}
  - {id: "starter:う蝕第2度", name: う蝕第2度, codes: {icd10: "K021"}}
  - {id: "starter:う蝕第3度", name: う蝕第3度, codes: {icd10: "K025"}}
  - {id: "starter:持続性知覚性姿勢誘発めまい", name: 持続性知覚性姿勢誘発めまい}
