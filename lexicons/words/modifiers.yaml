# Words that qualify a finding without making it another one.
format: 1
lists:
  sides: [右, 左, 両, 左右, 右側, 左側, 両側, 両側性, 片側, 片側性, 一側性, 同側, 対側, 患側]
  positions: [上, 中, 下, 前, 後, 内, 外, 全, 上部, 中部, 下部, 内側, 外側, 近位, 遠位, 末梢, 中枢]
  site-suffixes: [部, 内, 壁, 周囲, 間, 下, 側, 背, 尖, 尖部, 底部, 野, 葉, 腔, 腔内, 領域, 粘膜, 実質, 内腔]
  # A compound gets the code of what is left when these are set aside.
  qualifiers:
    [急性, 慢性, 再発性, 多発, 多発性, 単発, 単発性, 孤立性, びまん性, 全身性, 一過性, 間欠性, 進行, 進行性, 早期, 末期, 重症, 軽症,
     中等症, 難治性, 特発性, 症候性, 無症候性, 活動性, 微小, 初発, 同時性, 異時性, 労作時, 安静時, 体動時, 切除不能, 急性期, 慢性期]
  # These often make another disease, with another code: 陳旧性心筋梗塞, 反復性脱臼.
  specifiers: [病的, 亜急性, 反復性, 限局性, 局所性, 持続性, 発作性, 劇症, 遷延性, 原発性, 続発性, 二次性, 巨大]
  degrees: [軽度, 中等度, 中程度, 高度, 重度, 強度, 著明, 顕著, 軽微, 少量, 中等量, 多量, 大量, 微量, 多数, 少数, 複数,
            若干, 多少, 少々, 頻回, 頻繁, 自制内, 自制可, 強め, 弱め, 多め, 少なめ, わずか, 僅か, 同様, 同程度, 不変,
            trivial, trace, slight, mild, moderate, severe]
  # `medrules import --as ssk-modifier` adds to these two.
  master-prefixes: []
  master-suffixes: []
  # And it fills these, which are the master's own classes.
  master-sites: []
  master-causes: []
  master-states: []
  master-patients: []
