# The words that say whether a finding is there, by class. Verbs and adjectives match in every inflection.
format: 1
lists:
  not-words: [ない, 無い, なし, 無し, ナシ, ぬ, ず, 皆無, 陰性, ねぇ, へん, かねる, いいえ, negative, neg, "no", none, nil, absent]
  # Dialect and slips, which deny only at the end of a predicate.
  spoken-nots: [ね, ねえ, なか, ひん, づ]
  observed-verbs:
    [認める, みとめる, 見る, みる, 見られる, みられる, ある, 有る, あり, 有り, アリ, ござる, 有する, 伴う, ともなう, 呈する, 呈す, 有す, 来す, 来たす, きたす, 生じる,
     生ずる, 起こる, 起こす, 起きる, おこる, おこす, 出る, でる, 現れる, 訴える, 感じる, 感じ, 覚える, 示す, 至る, 陥る, なる, する, 持つ,
     聞く, 聴く, きく, 聞こえる, 触れる, ふれる, 見つかる, 見える, 見当たる, 見受ける, 見いだす, 見出す, うかがう, 伺う, 窺う, かかる,
     罹る, 患う, 言う, いう, 言える, いえる, 得る, 残る, 残す, 続く, 目立つ, 気になる, 気づく, 気付く, 気がつく, 心当たり, 覚え, 捉える, とらえる, 写る, 映る, はっきり, 満たす, 繰り返す,
     できる, 出来る, 溜まる, たまる, からむ, 絡む, 隠れる, 潜む, 混じる, 混ざる, 付く, 引き起こす, 招く, 抱える, 拾う, 見いだせる, 見出せる]
  observed-nouns:
    [出現, 発症, 発生, 発現, 合併, 併発, 併存, 指摘, 検出, 確認, 同定, 描出, 聴取, 触知, 自覚, 存在, 診断, 判断, 罹患, 経験, 証明,
     残存, 持続, 多発, 散在, 散見, 混在, 再燃, 再出現, 誘発, 付着, 混入, 陽性, 合致, 一致, 該当, 相当, 発見, 有, はい, "yes", positive, present]
  resolved:
    [消失, 消退, 消褪, 治癒, 完治, 寛解, 解消, 解除, 離脱, 陰性化, 陰転化, 解熱, 止血, 鎮静化, 治る, なおる, 消える, なくなる, 無くなる,
     治まる, 収まる, おさまる, 止まる, とまる, 止む, 取れる, とれる, 引く, ひく, 晴れる, 欠く, 脱する, 免れる]
  ruled-out: [否定, ルールアウト, 除外, 棄却, 否める, 捨てる]
  suspected:
    [疑い, 疑う, 疑, うたがい, うたがう, 疑わしい, 疑診, 可能性, 示唆, 思わせる, 考える, 考慮, 推定, 推測, 推察, 想定, 想起, 怪しい,
     s/o, susp, suspected, likely, most likely, 鑑別, 念頭に置く, 念頭におく, 念頭に]
  # These take the finding for granted: denying the change does not deny the finding.
  changes:
    [改善, 軽快, 軽減, 緩和, 増悪, 悪化, 増強, 減弱, 変化, 変わり, かわり, 著変, 変動, 増大, 縮小, 拡大, 増加, 減少, 増量, 減量, 進行,
     進展, 回復, 安定, 遷延, コントロール, 効果, 問題, 支障, 左右差]
  # What is done to a finding that is there.
  handling:
    [治療, 希望, 選択, 実施, 施行, 使用, 検討, 矯正, 加療, 手術, 切除, 摘出, 処置, 評価, 精査, 検査, 説明, 告知, 放置, 管理, フォロー, 是正, 補正, 抑制, 制御, 固定, 整復, 閉鎖,
     内服, 服薬, 投薬, 通院, 入院, 受診, 介入, 予定, 適応,
     修復, 除去, 処方, 投与, 対応, 解明, 特定, 造影, 測定, 計測, 重視, 保つ, 抑える, 行う]
  hypothetical:
    [予防, 防止, リスク, 危険, 危険性, 恐れ, おそれ, 虞, 懸念, 危惧, 注意, 要注意, 留意, 警戒, 対策, 回避, 流行, 流行期, スクリーニング, サーベイランス, アセスメント, 予測,
     予想, 早期発見, 発症抑制, 発症予防, モニタリング, 防ぐ, 避ける, 備える, 気をつける, 気を付ける]
  # Denying one of these denies the finding: 頭痛の訴えはない.
  evidence:
    [所見, 症状, 徴候, 兆候, 訴え, 訴, 像, 影, 陰影, 既往, 既往歴, 歴, 家族歴, 病歴, エピソード, 様子, 形跡, 痕跡, 証拠, 根拠, 印象,
     貯留, 形成, 傾向, 状態, 自覚症状, サイン, 感, 発言, 言動, 記載, 反応, 基準, 診断基準, 関与, 影響, 要素, 線, 病態, 初期, 段階, 特記, 特記事項, 特記所見, 自体, 等, など, 様,
     成分, 露出, イベント, 先行, 初発, 気配, とこ, 気持ち]
  # What a finding may be judged on.
  grounds: [所見, 根拠, データ, 結果, 徴候, 像]
  confirming: [断定, 確定, 断言, 確診, 確定診断, 言い切れる]
  asserting: [言う, 言える, いえる, 言い切れる, いいきれる, 限る, 断定, 断言]
  judging: [指摘, 同定, 断定, 言う, いう, 思う]
  hardly: [にくい, 難い, がたい, づらい, 困難, 難しい, 不能, 不可, 低い, 少ない, 乏しい, 薄い]
  hedges: ["?", "(±)", "±", "(+/-)", らしい, っぽい, だろう, でしょう, でしょうか, かもって]
  fearing: [懸念, 危惧, 心配]
  evident: [明らか, あきらか, 明瞭, 著明, 顕著]
  all-right: [大丈夫, 平気]
  # The tokenizer cuts these from 可能性, 早期発見, 気をつける, 矛盾しない, s/o and r/o.
  parts-of-cues: [可能, 早期, 気, 矛盾, 無, s, r, rule, most]
  # How a finding points to a disease.
  showing: [示す, 表す, 伴う, 思わせる, 疑わせる]
  showing-nouns: [示唆, 一致, 合致, 相当]
  # Denying one of these leaves the disease that it follows.
  recurrences: [再発, 転移, 遠隔転移, 局所再発]
  returning: [再燃, 再発, 再出現, 再び, 再度, ぶり返す, 戻る, もどる]
  worsening: [重症化, 再発]
  hoping: [期待, 目指す, 待つ, 図る]
  # Words that make an idiom with ない or ず.
  doubts: [間違い, まちがい, 違い, 相違, 疑いの余地, 疑う余地, ことは疑い, 疑いよう]
  unbearable: [たまる, なる, 仕方, しかた, しょう]
  surprising: [不自然, おかしい, 不思議, 無理]
  adverbs-with-not:
    [間もなく, まもなく, ほどなく, 程なく, 何となく, なんとなく, 絶え間なく, ひっきりなし, 少なからず, 思わず, 相変わらず, 絶えず, とりあえず]
  nouns-with-naku: [誘因, 前触れ, きっかけ, 関係, 区別, 跡形, 例外]
  # Words that stand between two cues of one predicate.
  predicate-endings: [できる, 出来る, きれる, 切れる, える, いたす, れる, られる, とる, 的, そう, よう, ほど]
  aspect-verbs: [いる, おる, くる, しまう, いらっしゃる]
  formal-nouns: [こと, 事, もの, わけ, 訳, ところ, 余地]
  # Words that stand between a finding and its cue.
  as-for: [について, に関して, において, として, としては, と比較して, と比較し, と比べて, と比べ, に比べて, に比べ, を通して]
  among-others:
    [をはじめ, を始め, はもちろん, は勿論, はおろか, はもとより, どころか, などの, 等の, といった, のような,
     を含む, を含め, など他の, など他に]
  together: [いずれも, どちらも, どれも, 共に, ともに, すべて, 全て]
  assays: [検査, テスト, 迅速, 抗原, PCR, LAMP, 法, キット, 定性, 定量, 結果]
  # Words that no cue reaches across.
  apart-from: [以外, ほか, 他, のみ, だけ]
  times-around: [術後, 術前, 後, 前, 中, 以降, 以来]
  question-words: [いつ, どこ, なぜ, どの, どれ]
  prevention: [予防, 防止, リスク, 恐れ, おそれ, 危険]
  instructing: [よう, 説明, 指導, 指示, 処方, 伝える, 方針]
  requesting: [願う, お願い, ください, 下さい, 依頼, 勧める, お勧め, 幸い]
