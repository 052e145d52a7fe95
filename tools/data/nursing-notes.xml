<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE root SYSTEM "MedTxt.dtd">
<root>
<metadata>
<name>nursing-b</name>
<dataset>test</dataset>
<language>JA</language>
<creator>model-labelled</creator>
<version>1.0</version>
<release-date>2026-12-31</release-date>
<origin>model-written</origin>
</metadata>
<articles>
<article id="nr002" title="nr002">
６：００　ｂｔ３８．７　ｐ９８　ｂｐ１２８／７４。<d certainty="positive">悪寒</d>あり、<d certainty="negative">戦慄</d>なし。血培２セット採取。
６：３０　<m-key state="executed">カロナール</m-key><m-val>４００ｍｇ</m-val>内服。クーリング実施。
８：００　ｂｔ３７．４。<d certainty="positive">発汗</d>多く寝衣交換。<d certainty="positive">倦怠感</d>残るも朝食５割摂取。
１０：００　<m-key state="executed">セフトリアキソン</m-key><m-val>２ｇ</m-val>点滴。<d certainty="negative">皮疹</d>みられず。
</article>
<article id="nr004" title="nr004">
２１：００　<d certainty="positive">不眠</d>の訴えあり<m-key state="executed">デエビゴ</m-key><m-val>５ｍｇ</m-val>与薬。
２３：３０　センサー作動。ベッド柵を外そうとしている。<d certainty="positive">見当識障害</d>あり、「家に帰る」と繰り返す。<d certainty="suspicious">せん妄</d>疑い。
０：００　<m-key state="executed">リスペリドン</m-key><m-val>０．５ｍｇ</m-val>内服。
２：００　入眠中。呼吸平静、ｓｐｏ２　９６％。
６：００　覚醒。<d certainty="negative">ふらつき</d>なし。
</article>
<article id="nr006" title="nr006">
ｓ）においだけでむかむかする。
ｏ）<d certainty="positive">大腸癌</d>、化学療法ｄａｙ３。<d certainty="positive">悪心</d>持続、<d certainty="positive">嘔吐</d>２回。<m-key state="executed">プリンペラン</m-key><m-val>１０ｍｇ</m-val>静注。食事１割。<d certainty="negative">口内炎</d>なし。指先に<d certainty="positive">しびれ</d>あり。ポート部<d certainty="negative">腫脹</d>なし。ｂｔ３６．９　ｂｐ１０８／６２。
ａ）<d certainty="general">脱水</d>に注意必要。
ｐ）明日より<m-key state="scheduled">オランザピン</m-key><m-val>５ｍｇ</m-val>開始予定。
</article>
<article id="nr008" title="nr008">
ｏ）清拭時、仙骨部に３×２ｃｍの<d certainty="positive">褥瘡</d>確認。<d certainty="positive">滲出液</d>少量、<d certainty="negative">悪臭</d>なし。<d certainty="negative">感染徴候</d>なし。微温湯で洗浄し<m-key state="executed">ゲーベンクリーム</m-key>塗布。両踵部に<d certainty="positive">発赤</d>あり。全身に<d certainty="positive">皮膚乾燥</d>みられ<m-key state="executed">ヒルドイド</m-key>塗布。ａｌｂ２．４。
ａ）<d certainty="positive">低栄養</d>あり治癒に時間要す。
ｐ）２ｈ毎に体位変換、ｎｓｔへ依頼。
</article>
<article id="nr010" title="nr010">
ｓ）４日出てないからお腹が張る。
ｏ）<d certainty="positive">腹満</d>あり、<d certainty="negative">腹痛</d>なし。グル音良好。<m-key state="executed">マグミット</m-key><m-val>３３０ｍｇ</m-val>を毎食後内服中。昨夜<m-key state="executed">センノシド</m-key><m-val>２錠</m-val>追加も反応なし。１４時<m-key state="executed">グリセリン浣腸</m-key><m-val>６０ｍｌ</m-val>施行し<d certainty="positive">硬便</d>多量。<d certainty="negative">血便</d>なし。ｂｐ１１８／６６。
ａ）臥床に伴う<d certainty="positive">便秘</d>。
ｐ）飲水と歩行を促す。
</article>
<article id="nr012" title="nr012">
ｓ）背中がずっと重く痛む。
ｏ）<d certainty="positive">膵癌</d>、<d certainty="positive">骨転移</d>。<m-key state="executed">オキシコンチン</m-key><m-val>２０ｍｇ／日</m-val>内服中。<d certainty="positive">背部痛</d>ｎｒｓ７で<m-key state="executed">オキノーム</m-key><m-val>２．５ｍｇ</m-val>使用、３０分後ｎｒｓ３。<d certainty="positive">眠気</d>軽度、<d certainty="negative">呼吸抑制</d>なし。ｒｒ１４。<d certainty="positive">黄疸</d>あり。
ａ）夕方に<d certainty="positive">突出痛</d>多い。
ｐ）ベース増量を主治医に相談。
</article>
<article id="nr014" title="nr014">
ｓ）母「夜は咳で何度も起きてました」
ｏ）４歳、<d certainty="positive">喘息発作</d>で入院２日目。<d certainty="positive">呼気性喘鳴</d>あり。<d certainty="negative">陥没呼吸</d>なし。ｓｐｏ２　９５％　ｈｒ１１８　ｂｔ３７．０。<m-key state="executed">メプチン</m-key><m-val>０．３ｍｌ</m-val>吸入。<m-key state="executed">ソルメドロール</m-key><m-val>１５ｍｇ</m-val>ｉｖ。<d certainty="positive">鼻汁</d>あり。機嫌よく水分とれている。
ａ）<d certainty="positive">咳嗽</d>残るが改善傾向。
ｐ）吸入継続。
</article>
<article id="nr016" title="nr016">
ｓ）トイレが近いし、しみる。
ｏ）バルーン抜去後２日目。<d certainty="positive">頻尿</d>、日中１２回。<d certainty="positive">排尿時痛</d>あり。<d certainty="positive">尿混濁</d>（＋）、<d certainty="negative">血尿</d>（－）。ｂｔ３７．６。残尿８０ｍｌ。<d certainty="negative">腰背部痛</d>なし。尿培提出。
ａ）<d certainty="suspicious">尿路感染</d>の可能性。
ｐ）夕より<m-key state="scheduled">レボフロキサシン</m-key><m-val>５００ｍｇ</m-val>開始予定。飲水１５００ｍｌ勧める。
</article>
<article id="nr018" title="nr018">
ｓ）何もする気になれません。
ｏ）<d certainty="positive">うつ病</d>で入院７日目。日中臥床がち。表情硬く<d certainty="positive">意欲低下</d>あり。<d certainty="negative">希死念慮</d>は否定。<d certainty="positive">食欲不振</d>続き昼３割。１５時に<d certainty="positive">不安</d>強まり<m-key state="executed">ロラゼパム</m-key><m-val>０．５ｍｇ</m-val>頓服。<m-key state="executed">ミルタザピン</m-key><m-val>１５ｍｇ</m-val>は眠前に継続。<d certainty="positive">中途覚醒</d>２回。
ｐ）傾聴し休息を優先する。
</article>
<article id="nr020" title="nr020">
１４：００　<m-key state="executed">バンコマイシン</m-key><m-val>１ｇ</m-val>点滴開始。
１４：２０　顔面から頸部に<d certainty="positive">紅斑</d>出現、<d certainty="positive">掻痒感</d>あり。<d certainty="negative">喘鳴</d>なし。ｂｐ１２２／７０　ｓｐｏ２　９８％。投与止めてｄｒ報告。<d certainty="suspicious">薬疹</d>疑い。
１４：３０　<m-key state="executed">ポララミン</m-key><m-val>５ｍｇ</m-val>静注。
１６：００　<d certainty="negative">紅斑</d>消失。明日から<m-key state="scheduled">テイコプラニン</m-key>へ変更予定。本人へ説明済み。
</article>
<article id="nr022" title="nr022">
１９：００　モニター上ｈｒ１４０台の<d certainty="positive">ａｆ</d>。<d certainty="positive">動悸</d>あり、<d certainty="negative">胸痛</d>なし。ｂｐ１１２／６８。
１９：２０　<m-key state="executed">ワソラン</m-key><m-val>５ｍｇ</m-val>を３０分かけて投与。
２０：００　ｈｒ９０台。<d certainty="negative">血圧低下</d>なし。
２２：００　洞調律へ復帰。<d certainty="negative">動悸</d>消失。<m-key state="executed">ビソノテープ</m-key><m-val>４ｍｇ</m-val>前胸部に貼付。貼付部<d certainty="negative">かぶれ</d>なし。朝までモニター監視続行。
</article>
<article id="nr024" title="nr024">
７：００　夜間<d certainty="positive">水様便</d>５回。<d certainty="positive">下腹部痛</d>あり。ｂｔ３７．９　ｂｐ１０４／６０。<d certainty="suspicious">ｃｄ腸炎</d>疑いで便検査提出、接触予防策開始。<m-key state="negated">酸化マグネシウム</m-key>中止。
９：００　<m-key state="executed">ソルデム３ａ</m-key><m-val>５００ｍｌ</m-val>開始。<m-key state="executed">ミヤｂｍ</m-key><m-val>２錠</m-val>内服。
１３：００　肛門周囲に<d certainty="positive">びらん</d>あり<m-key state="executed">亜鉛華軟膏</m-key>塗布。<d certainty="negative">嘔吐</d>なし。
</article>
<article id="nr026" title="nr026">
１３：０５　<d certainty="positive">全身性強直間代発作</d>あり。<d certainty="positive">眼球上転</d>、呼名反応なし。ｓｐｏ２　８８％、側臥位としｏ２　５ｌ開始。
１３：０９　<m-key state="executed">ジアゼパム</m-key><m-val>５ｍｇ</m-val>ｉｖ、１分後に止まる。<d certainty="negative">咬傷</d>なし、<d certainty="positive">尿失禁</d>あり。
１３：４０　<m-key state="executed">イーケプラ</m-key><m-val>１０００ｍｇ</m-val>ｄｉｖ。
１５：００　開眼し返答あり。<d certainty="negative">麻痺</d>なし。以後<d certainty="negative">けいれん</d>なし。
</article>
<article id="nr028" title="nr028">
ｓ）財布を盗られたのよ。
ｏ）<d certainty="positive">アルツハイマー型認知症</d>。夕方から<d certainty="positive">徘徊</d>あり、<d certainty="positive">物盗られ妄想</d>みられる。<d certainty="negative">暴言</d>なし。一緒に探すと落ち着く。<m-key state="executed">ドネペジル</m-key><m-val>５ｍｇ</m-val>、<m-key state="executed">抑肝散</m-key><m-val>１包</m-val>は介助で内服。夕食８割。ｂｔ３６．４　ｂｐ１３６／７６。
ａ）環境変化による混乱。
ｐ）<d certainty="general">不穏</d>時は<m-key state="other">クエチアピン</m-key><m-val>１２．５ｍｇ</m-val>の指示。
</article>
<article id="nr030" title="nr030">
１５：３０　ｐｃｉ後帰室。右橈骨ｔｒバンド圧迫中。<d certainty="negative">出血</d>（－）<d certainty="negative">血腫</d>（－）。手指<d certainty="positive">しびれ</d>軽度。ｂｐ１３８／８０　ｈｒ６８。<m-key state="executed">ラクテック</m-key><m-val>８０ｍｌ／ｈ</m-val>で滴下。
１７：３０　２ｃｃ減圧。穿刺部に<d certainty="positive">皮下出血</d>ありマーキング。<d certainty="negative">胸部症状</d>なし。
１９：００　<m-key state="executed">エフィエント</m-key><m-val>３．７５ｍｇ</m-val>内服。自尿４００ｍｌ。
</article>
<article id="nr032" title="nr032">
ｓ）口の中がしみて飲み込めない。
ｏ）<d certainty="positive">ａｍｌ</d>寛解導入ｄａｙ１２。ｗｂｃ４００　ｐｌｔ１．２万。ｂｔ３８．３、<d certainty="positive">発熱性好中球減少症</d>として<m-key state="executed">セフェピム</m-key><m-val>２ｇ</m-val>開始。<d certainty="positive">口腔粘膜炎</d>ｇ２。下腿に<d certainty="positive">点状出血</d>あり。<d certainty="negative">鼻出血</d>なし。<m-key state="executed">フィルグラスチム</m-key><m-val>７５μｇ</m-val>皮下注。
ｐ）明日<m-key state="scheduled">血小板</m-key><m-val>１０単位</m-val>輸血予定。含嗽励行。
</article>
<article id="nr034" title="nr034">
０：００　声かけに反応乏しい。ｂｐ７８／４０　ｐ１１２　ｓｐｏ２測定不可。<d certainty="positive">下顎呼吸</d>あり。<m-key state="executed">モルヒネ</m-key><m-val>０．５ｍｇ／ｈ</m-val>持続皮下注中。<d certainty="negative">苦痛表情</d>なし。
２：００　<d certainty="positive">咽頭喘鳴</d>あり<m-key state="executed">ブスコパン</m-key><m-val>２０ｍｇ</m-val>皮下注。四肢に<d certainty="positive">チアノーゼ</d>。<m-key state="negated">輸液</m-key>は中止。
４：００　２０秒程の<d certainty="positive">無呼吸</d>あり。長女付き添い中。
</article>
<article id="nr036" title="nr036">
ｓ）目がごろごろする。
ｏ）左<d certainty="positive">白内障</d>術後１日目。眼帯除去。<d certainty="positive">結膜充血</d>軽度、<d certainty="positive">異物感</d>あり。<d certainty="negative">眼痛</d>なし、<d certainty="negative">眼脂</d>なし。眼圧１６。<m-key state="executed">クラビット点眼</m-key><m-val>１滴</m-val>、<m-key state="executed">リンデロン点眼</m-key><m-val>１滴</m-val>を見守りで実施。ｂｐ１３０／７２。
ａ）手技おおむね自立。
ｐ）<d certainty="general">眼内炎</d>予防のため洗顔は控えるよう説明。
</article>
<article id="nr038" title="nr038">
１６：００　ｂｐ１９６／１０８　ｐ８４。<d certainty="positive">頭重感</d>あり。<d certainty="negative">視覚異常</d>なし、<d certainty="negative">呂律障害</d>なし。安静３０分後も１９０台。
１６：４０　<m-key state="executed">ニカルジピン</m-key><m-val>２ｍｌ／ｈ</m-val>で開始。
１８：００　ｂｐ１５４／８６。左前腕刺入部に<d certainty="positive">発赤</d>あり、<d certainty="suspicious">静脈炎</d>疑いでルート差し替え。
２０：００　ｂｐ１４２／８０。明朝より<m-key state="scheduled">アムロジピン</m-key><m-val>５ｍｇ</m-val>追加予定。
</article>
<article id="nr040" title="nr040">
ｏ）<d certainty="positive">脳出血</d>後、胃瘻管理中。<m-key state="executed">ラコール</m-key><m-val>４００ｍｌ</m-val>注入中に<d certainty="positive">嘔吐</d>１回あり中断。右側臥位とし吸引。ｓｐｏ２　９２→９６％。<d certainty="negative">肺雑音</d>なし。ｂｔ３７．３。瘻孔周囲に<d certainty="positive">肉芽</d>あり<m-key state="executed">リンデロンｖｇ</m-key>塗布。両肘に<d certainty="positive">拘縮</d>あり。
ａ）<d certainty="suspicious">誤嚥</d>の可能性あり。
ｐ）夕から<m-key state="scheduled">ガスモチン</m-key><m-val>５ｍｇ</m-val>開始予定。<d certainty="general">発熱</d>時ｄｒ報告。
</article>
</articles>
</root>
