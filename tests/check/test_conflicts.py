"""What is a conflict, and what is an intended overlap."""

import pytest

import medrules
from medrules.dsl.marks import marked
from medrules.model.documents import Document


def cues(*clauses, kind="modality"):
    return "".join(f"{kind} r{number}:\n    {clause}\n" for number, clause in enumerate(clauses))


def names(findings):
    return [finding.name for finding in findings]


@pytest.mark.parametrize(
    "clauses",
    [
        ['negation when "否定"', 'suspicion when "否定できない"'],
        ['suspicion when "否定できない"', 'negation when "否定"'],
        ['negation when "消える"', "positive when pos(動詞)"],
        ['general when "予防" before "目的"', 'negation when "予防"'],
        ['general when "予防" before "目的"', 'negation when "予防" before "済"'],
        ['general when "予防" not before "済"', 'negation when "予防" before "済"'],
        ['negation when "無" in previous', 'positive when "無" in next'],
        ['family when "既往" in next', 'past when "既往" in next'],
        ["general when /なる/", 'positive when "なる"'],
        ["skip pos(形容詞) and form(連体形)", 'negation when "低い"'],
        ['link "こと"', 'general when "こと"'],
        ['positive when pos(動詞) before "と"', 'negation when "消える"'],
    ],
    ids=" / ".join,
)
def test_an_intended_overlap_is_not_reported(check, clauses):
    assert check(cues(*clauses)) == []


@pytest.mark.parametrize(
    ("clauses", "lint"),
    [
        (['negation when "ＮＯ"', 'positive when "no"'], "cue-conflict"),
        (['negation when "改善" "なし"', 'positive when "改善なし"'], "cue-conflict"),
        (["negation when /陰性|皆無/", 'positive when "陰性"'], "cue-conflict"),
        (['negation when "予防"', 'general when "予防" before "目的"'], "cue-conflict"),
        (['negation when "なし" not before "菌"', 'positive when "なし"'], "cue-conflict"),
        (['family when "叔父" in earlier', 'other when "叔父" in earlier'], "cue-conflict"),
        (['past when "陳旧性" in inside', 'future when "陳旧性" in inside'], "cue-conflict"),
        (['negation when "無" in previous', 'general when "無" in previous'], "cue-conflict"),
        (['skip "所見"', 'negation when "所見"'], "shadowed-cue"),
        (['positive when "認める"', 'negation when "認めれ" before "ば"'], "shadowed-cue"),
        (['negation when "否定" before "できない"', 'suspicion when "否定できない"'], "shadowed-cue"),
        (['positive when "疑い"', 'suspicion when "疑い" in next'], "shadowed-cue"),
        (["positive when /[ァ-ヶ]+/", 'negation when "ナシ"'], "shadowed-cue"),
    ],
    ids=str,
)
def test_a_conflict_has_both_places_and_a_witness_that_the_engine_gives(check, tmp_path, clauses, lint):
    [finding] = check(cues(*clauses))
    assert (finding.name, finding.severity) == (lint, "error")
    assert {at.line for at in (finding.at, *finding.related)} == {2, 4}
    witness = finding.witness
    assert witness.gives != witness.otherwise
    if "inside" not in clauses[0]:
        assert marked(witness.text, medrules.load(tmp_path / "small")(witness.text)) == witness.gives


def test_the_witness_shows_what_the_loser_gives_once_the_winner_is_removed(check, make_project):
    [finding] = check(cues('negation when "改善"', 'suspicion when "改善"'))
    alone = medrules.load(make_project(cues('suspicion when "改善"'), ["肺炎"]))
    assert finding.witness.winner.line == 2
    assert marked(finding.witness.text, alone(finding.witness.text)) == finding.witness.otherwise


def test_cues_for_different_labels_do_not_meet(check):
    rules = 'modality a for drug:\n    negation when "中止"\nmodality b:\n    positive when "中止"\n'
    assert check(rules, profile='labels = ["disease", "drug"]\n') == []


def test_a_disabled_rule_conflicts_with_nothing(check):
    assert check(cues('negation when "改善"', 'positive when "改善"'), profile='disable = ["r0"]\n') == []


def test_cues_that_differ_only_when_denied_are_a_warning_with_a_denied_witness(check):
    rules = cues(
        'positive when "改善"',
        'positive when "改善" | "出現"\n    negation when negated',
        'negation when "なし"',
    )
    [finding] = check(rules)
    assert (finding.name, finding.severity, finding.witness.text) == (
        "cue-conflict",
        "warning",
        "肺炎改善なし。",
    )


def test_one_list_under_two_values_is_one_finding_at_the_clause(check):
    [finding] = check(
        cues("negation when @words", "positive when @words") + 'list words = "陰性" "改善" "消失"\n'
    )
    assert finding.at.line == 4
    assert '"陰性", "改善", "消失"' in finding.message


@pytest.mark.parametrize(
    ("clauses", "lints"),
    [
        (['stop "後"', "join pos(名詞, 接尾辞)"], []),
        (['join pos(名詞-数詞) before "型"', "stop pos(名詞-数詞)"], []),
        (['join left "後"', 'stop right "後"'], []),
        (['stop right "後"\n    join "後"'], []),
        (['join "像"', 'take "像"'], []),
        (["join pos(名詞)", 'stop "治療"'], ["join-stop-conflict"]),
        (["join pos(名詞)", "stop pos(名詞-数詞)"], ["join-stop-conflict"]),
        (['stop any and "治療"', 'join right "治療"'], ["join-stop-conflict"]),
        (['join "像" | "影"', 'join "影" | "像"'], ["duplicate-rule"]),
        (['join "像"', 'join "影"', 'join right "影" | "像"'], ["subsumed-rule"]),
        (["join pos(名詞)+", "join pos(名詞){1,3}"], ["subsumed-rule"]),
        (["join pos(名詞){1,3}", "join pos(名詞)+"], []),
        (['join left "像"', 'join "像"'], []),
    ],
    ids=str,
)
def test_concat_clauses(check, clauses, lints):
    assert names(check(cues(*clauses, kind="concat"))) == lints


def test_a_word_matched_under_two_labels(check):
    rules = 'match a -> drug:\n    "酸素"\nmatch b -> disease:\n    "酸素"\n'
    [finding] = check(rules, profile='labels = ["disease", "drug"]\n')
    assert (finding.name, finding.witness.gives) == ("rule-conflict", "[酸素](drug)。")


def test_joining_a_cue_that_changes_no_answer_is_fine(check):
    assert check('concat c:\n    join right "形成"\n' + cues('positive when "形成"')) == []


def test_a_cue_swallowed_on_the_left(check):
    [finding] = check('concat c:\n    join left "無"\n' + cues('negation when "無" in previous'))
    assert (finding.name, finding.severity, finding.witness.text) == ("swallowed-cue", "error", "無肺炎。")


@pytest.mark.parametrize(
    ("clause", "lints"),
    [
        ('pos(動詞) and "発熱"', ["unmatchable-pattern"]),
        ("pos(名詞) and form(連体形)", ["unmatchable-pattern"]),
        ("pos(名詞-数詞) except pos(名詞)", ["unmatchable-pattern"]),
        ('"熱" start', ["unmatchable-pattern"]),
        ('"熱" before start', ["unmatchable-pattern"]),
        ('"熱" before "薬" not before "薬" | "剤"', ["unmatchable-pattern"]),
        ('"熱" before "薬" before "剤"', ["unmatchable-pattern"]),
        ('"熱\\n咳"', ["unmatchable-pattern"]),
        ("/胃がん/", ["unmatchable-pattern"]),
        ("/[0-9]*/", ["empty-match"]),
        ('"熱" /度|/', ["empty-match"]),
        ('/[0-9]*/ "度"', []),
        ('pos(動詞) and "する" and form(連用形)', []),
        ('"熱。"', []),
        ('"熱" near "薬" near "剤"', []),
        ('"T.Bil" | ".5"', []),
    ],
)
def test_patterns_that_cannot_match(check, clause, lints):
    assert names(check(f"match m -> disease:\n    {clause}\n")) == lints


def test_errors_in_one_place_hide_no_conflict_elsewhere(check):
    broken = 'pattern p = @nowhere\npattern q = @q\nconcat c:\n    join @p | @q\n    join "像\n'
    broken += 'match m -> x:\n    "熱"\n'
    found = check(cues('negation when "改善"', 'positive when "改善"', 'negative when "改善"') + broken)
    expected = [
        "cue-conflict",
        "unknown-value",
        "undefined-list",
        "circular-pattern",
        "syntax",
        "unknown-label",
    ]
    assert names(found) == expected


def test_a_list_that_cannot_be_read_is_not_also_undefined(check):
    assert names(check('list a = "なし" 陰性\n' + cues("negation when @a"))) == ["syntax"]
    assert names(check(cues("negation when @a"), "lists:\n  a: [なし, 陰性\n")) == ["syntax"]


def test_a_list_that_another_profile_uses_is_used(check):
    files = {"more/x.rules": cues("negation when @a")}
    assert (
        check('list a = "なし"\n', files=files, profile='[profiles.other]\nrules = ["more/*.rules"]\n') == []
    )


def test_the_corpus_lints_name_words_and_never_quote_the_text(check):
    rules = cues('negation when "なし" | "消える" | "皆無"', 'suspicion when "疑い"')
    found = check(rules, corpus=[Document("n", "山田様の肺炎は消えた。肺炎なし")])
    assert [(finding.at.line, finding.message) for finding in found] == [
        (2, 'never a cue in 1 document: "皆無"'),
        (3, "rule r1 never fires in 1 document"),
    ]


def test_a_match_word_that_a_term_of_another_label_takes(check):
    labels = 'labels = ["disease", "drug"]\n'
    [finding] = check('match m -> drug:\n    "肺炎" before "薬"\n', profile=labels)
    assert (finding.name, finding.witness.gives) == ("outranked-match", "[肺炎](positive)薬。")
    making_way = 'match m -> drug:\n    "肺炎" before "薬"\nexclude x:\n    drop before "薬"\n'
    assert check(making_way, profile=labels) == []


@pytest.mark.parametrize(
    ("match", "drop", "undone"),
    [
        ('("右" | "左") "胸痛"', '"右胸痛" | "左胸痛"', True),
        ('/[ァ-ヶ]+/ "熱"', '/[ァ-ヶ]+/ "熱"', True),
        ('pos(名詞)+ "症"', 'any+ "症"', True),
        ('"頭痛"', "/.痛/", True),
        ('"頭痛" before "発作"', 'before "発作" | "薬"', True),
        ('"頭痛" before "薬"', '"頭痛薬"', True),
        ('pos(名詞) "熱"\n    example "[ゼブラ熱]"', '"ゼブラ熱"', True),
        ('pos(名詞) "熱"\n    example "[ゼブラ熱]"', '"太陽熱"', False),
        ('("右" | "左") "胸痛"', '"右胸痛"', False),
        ('"頭痛"', 'before "薬"', False),
        ('"頭痛" before pos(名詞)', '"頭痛" before "薬"', False),
    ],
)
def test_an_exclusion_that_undoes_a_match_rule(check, match, drop, undone):
    found = check(f"match m -> disease:\n    {match}\nexclude x:\n    drop {drop}\n")
    assert names(found) == ["outranked-match"] * undone
    assert all(finding.witness.gives != finding.witness.otherwise for finding in found)


def test_excluded_terms_may_suppress_what_a_match_rule_finds(check):
    rules = 'match m -> disease:\n    "頭痛"\n    example "[頭痛]"\nexclude x:\n    drop @excluded-terms\n'
    assert check(rules + 'list excluded-terms = "頭痛"\n') == []


def test_rules_that_spell_each_denial_out_reverse_no_cue(check):
    assert check(cues('negation when "消失"', 'positive when "消失しない"')) == []
