# Words that qualify a finding without making it another one.
format: 1
lists:
  sides: [右, 左, 両, 左右, 右側, 左側, 両側, 両側性, 片側, 片側性, 一側性, 同側, 対側, 患側]
  # `medrules import --as ssk-modifier` adds to these two.
  master-prefixes: []
  master-suffixes: []
