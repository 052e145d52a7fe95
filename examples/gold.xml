<?xml version="1.0" encoding="utf-8"?>
<root>
<metadata><name>Synthetic notes, model-labelled</name><dataset>test</dataset><language>JA</language><creator>medrules</creator><version>1</version><release-date>2026-12-31</release-date><origin>medrules</origin></metadata>
<articles>
<article id="g1" title="肺炎">3日前から<d certainty="positive">発熱</d>が続いた。<d certainty="negative">胸痛</d>はない。<d certainty="suspicious">肺炎</d>を疑い入院とした。</article>
<article id="g2" title="術後">創部に<d certainty="positive">ジクジク浸み</d>を認めた。<d certainty="negative">発赤</d>はオフとなった。<d certainty="negative">出血</d>なし。</article>
<article id="g3" title="外来">母は<d certainty="general">乳癌</d>で死亡。<d certainty="positive">高血圧</d>で通院中。<d certainty="positive">頭痛</d>は消失していない。</article>
</articles>
</root>
