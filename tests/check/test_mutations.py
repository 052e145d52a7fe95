"""Faults planted in the shipped files must each be reported by the right lint, on the planted line.

Sites come from parsing the files as they are. A round plants one fault of every kind, each in rules and
entries that no other fault of the round touches, and then runs the whole check once.
"""

import re

import pytest

from medrules.check.run import run_checks
from medrules.dsl import syntax
from medrules.engine import Extractor
from medrules.model.documents import Document
from medrules.project.config import find_project
from medrules.project.sources import load_sources

ROUNDS = 10
TERM = "発熱"
VERBS = ["泳ぐ", "磨く", "畳む", "耕す", "編む", "掘る", "漕ぐ", "研ぐ"]
FAULTS = {}


def fault(lint, profile="default"):
    def register(plant):
        FAULTS[plant] = lint, profile
        return plant

    return register


def opposing_cues(edited):
    """A cue word, and a clause that gives another value."""
    return [
        ([rule.name, other.name, word.text, word.at.line], word, theirs)
        for rule, clause, word in edited.cue_words()
        for other, theirs in edited.cues()
        if theirs.value.text != clause.value.text
    ]


@fault("cue-conflict")
def cue_added_to_a_list(edited):
    sites = [
        ([*needs, last.at.line], word, last)
        for needs, word, clause in opposing_cues(edited)
        for part in edited.top(clause)
        if isinstance(part, syntax.Ref)
        for last in edited.sources.lists.get(part.name, [])[-1:]
    ]
    word, last = edited.pick(sites)
    return edited.splice(last.at, f'"{word.text}"' + (" " if last.at.path.endswith(".rules") else ", "))


@fault("cue-conflict")
def cue_added_to_a_clause(edited):
    word, clause = edited.pick(opposing_cues(edited))
    line = edited.line(clause.at.path, clause.at.line)
    line.text = line.text.replace(" when ", f' when "{word.text}" | ', 1)
    return line


@fault("cue-conflict")
def cue_added_to_the_local_rules(edited):
    word, clause = edited.pick(([rule.name, word.text], word, cue) for rule, cue, word in edited.cue_words())
    return edited.append(
        f"modality {edited.name()}:", f'    {edited.other_value(clause)} when "{word.text}"'
    )[1]


def catch_alls(edited):
    found = [
        (rule, clause, tag.text)
        for rule, clause in edited.cues()
        for part in edited.top(clause)
        if isinstance(part, syntax.Tag) and part.feature == "pos"
        for tag in part.values
    ]
    edited.taken.update(rule.name for rule, _, _ in found)
    return [([], clause, tag) for _, clause, tag in found]


@fault("shadowed-cue")
def cue_below_a_catch_all(edited):
    clause, _ = edited.pick(site for site in catch_alls(edited) if site[2] == "動詞")
    return edited.below(clause, f'    {edited.other_value(clause)} when "{edited.chance.choice(VERBS)}"')


@fault("unreachable-rule")
def class_below_a_catch_all(edited):
    clause, tag = edited.pick(catch_alls(edited))
    form = edited.chance.choice(["連用形", "終止形", "仮定形"])
    return edited.below(clause, f"    {edited.other_value(clause)} when pos({tag}) and form({form})")


def long_cues(edited):
    """Cues of several tokens, cut after the first, which is no cue itself."""
    spelt = {part.text for _, part in edited.parts(syntax.Word)}
    spelt |= {word.text for words in edited.sources.lists.values() for word in words}
    for _, clause, word in edited.cue_words():
        [sentence] = edited.extractor.sentences(f"{TERM}は{word.text}")
        head = sentence.text[len(TERM) + 1 : min(bound for bound in sentence.bounds if bound > len(TERM) + 1)]
        if (
            head not in spelt
            and word.text.startswith(head)
            and edited.decides(clause, f"{TERM}は{word.text}")
        ):
            yield [head, word.text], clause, head, word.text[len(head) :]


@fault("shadowed-cue")
def cue_that_a_longer_one_always_beats(edited):
    clause, head, rest = edited.pick(long_cues(edited))
    edited.taken.update(rule.name for rule, cue in edited.cues() if cue is clause)
    return edited.append(
        f"modality {edited.name()}:", f'    {edited.other_value(clause)} when "{head}" before "{rest}"'
    )[1]


@fault("always-overridden")
def cue_that_loses_on_the_corpus(edited):
    clause, head, rest = edited.pick(long_cues(edited))
    edited.taken.update(rule.name for rule, cue in edited.cues() if cue is clause)
    edited.corpus.append(Document("note", f"{TERM}は{head}{rest}"))
    return edited.append(f"modality {edited.name()}:", f'    {edited.other_value(clause)} when "{head}"')[1]


@fault("never-fires")
def rule_that_the_corpus_never_needs(edited):
    path = edited.chance.choice(edited.sources.rule_files).path
    return edited.append(
        f"match {edited.name()} -> disease:", f'    "縞馬{edited.chance.randrange(99)}号"', path=path
    )[0]


@fault("join-stop-conflict")
def stop_for_a_joined_word(edited):
    joins = edited.clauses("join", plain=True)
    sites = (
        ([word.text, word.at.line], rule, join, word) for rule, join in joins for word in edited.words(join)
    )
    rule, clause, word = edited.pick(sites)
    edited.taken.add(rule.name)
    return edited.below(clause, f'    stop {clause.side} "{word.text}"')


@fault("swallowed-cue")
def join_for_a_cue(edited):
    [word] = edited.pick(
        ([rule.name, word.text], word)
        for rule, clause, word in edited.cue_words()
        if clause.value.text in ("negation", "suspicion") and edited.decides(clause, TERM + word.text)
    )
    return edited.append(f"concat {edited.name()}:", f'    join right "{word.text}"')[1]


@fault("rule-conflict")
def heading_of_two_sections(edited):
    sites = (
        ([rule.name], heading, word)
        for rule, heading in edited.clauses("heading")
        for word in edited.words(heading)
    )
    clause, word = edited.pick(sites)
    contexts = re.search(r"\s(not )?(after|before) .*|$", " ".join(edited.statement(clause.at).split()))[0]
    return edited.append(f"section {edited.name()}:", f'    heading "{word.text}"{contexts}')[1]


@fault("duplicate-rule")
def clause_written_twice(edited):
    [clause] = edited.pick(
        ([rule.name], clause)
        for rule, clause in edited.clauses("match", "drop", "strip", "skip", "link", "stop")
    )
    return edited.below(clause, " ".join(edited.statement(clause.at).split("\n")) + "  # again")


@fault("subsumed-rule")
def clause_written_again_more_narrowly(edited):
    [clause] = edited.pick(
        ([rule.name], clause) for rule, clause in edited.clauses("match", "drop", "strip", "join")
    )
    return edited.below(clause, " ".join(edited.statement(clause.at).split("\n")) + ' not before "縞馬"')


def replace_word(edited, new):
    [word] = edited.pick(
        site for site in edited.parts(syntax.Word) if len(site[1].text) > 1 and site[1].text.isalpha()
    )
    return edited.splice(word.at, new.format(word.text), len(word.text) + 2)


@fault("unmatchable-pattern")
def token_with_two_parts_of_speech(edited):
    return replace_word(
        edited, edited.chance.choice(['(pos(名詞) and pos(動詞) "{}")', '(any and "{}を認めない")'])
    )


@fault("unmatchable-pattern")
def word_over_a_sentence_end(edited):
    return replace_word(edited, '"{}。また"')


@fault("empty-match")
def regex_that_matches_nothing_too(edited):
    [clause] = edited.pick(([rule.name], clause) for rule, clause in edited.clauses("match", "drop", "join"))
    regex = edited.chance.choice(["/[0-9]*/", "/(右|左)?/", "/右|/"])
    return edited.below(clause, f"        {edited.chance.choice(['after', 'not before'])} {regex}")


@fault("invisible-character")
def invisible_character_in_a_word(edited):
    return replace_word(edited, '"{}\u200b"')


@fault("stray-space")
def space_in_a_cue(edited):
    [word] = edited.pick(
        ([rule.name, word.text, word.at.line], word)
        for rule, _, word in edited.cue_words()
        if not word.text.isascii()
    )
    quoted = edited.line(word.at.path, word.at.line).text[word.at.column - 1] == '"'
    return edited.splice(word.at, f'"{word.text}　"', len(word.text) + 2 * quoted)


@fault("syntax")
def broken_line(edited):
    return replace_word(edited, edited.chance.choice(["「{}」", '"{}" ｜ "と"', '"{}" , "と"']))


@fault("undefined-list")
def misspelt_reference(edited):
    [reference] = edited.pick(edited.parts(syntax.Ref))
    return edited.splice(reference.at, "@x", 1)


@fault("unused-list")
def misspelt_addition_to_a_list(edited):
    name = edited.chance.choice(
        [name for name in sorted(edited.sources.lists) if not name.startswith(("variant-", "import-"))]
    )
    return edited.append(f'list {name}x = "縞馬"', path=edited.chance.choice(edited.sources.rule_files).path)[
        0
    ]


@fault("unknown-pos")
def misspelt_part_of_speech(edited):
    [tag] = edited.pick(edited.parts(syntax.Tag))
    return edited.splice(edited.chance.choice(tag.values).at, "非")


@fault("unknown-label")
def misspelt_label(edited):
    [label] = edited.pick(
        ([rule.name], label) for rule in edited.sources.rules if rule.kind == "match" for label in rule.labels
    )
    return edited.splice(label.at, "x")


@fault("unknown-value")
def misspelt_value_or_scope(edited):
    words = (
        ([rule.name], word) for rule, clause in edited.clauses("when", "sets") for word in clause.names()
    )
    return edited.splice(edited.pick(words)[0].at, "un")


@fault("term-conflict")
def surface_under_two_concepts(edited):
    _, concept = edited.pick(edited.entries())
    return edited.add_entry(
        f'id: {edited.name()}, name: 縞馬症{next(edited.numbers)}, variants: ["{concept.surfaces[-1]}"]'
    )


@fault("term-conflict")
def surface_under_two_concepts_after_folding(edited):
    def respelt(name):
        wide = "".join(
            chr(ord(char) + 0xFEE0) if char.isascii() and char.isalnum() else char for char in name
        )
        return wide if wide != name else name.replace("頸", "頚").replace("蛋白", "タンパク")

    _, concept = edited.pick(edited.entries(lambda concept: respelt(concept.name) != concept.name))
    return edited.add_entry(
        f'id: {edited.name()}, name: 縞馬症{next(edited.numbers)}, variants: ["{respelt(concept.name)}"]'
    )


@fault("term-conflict")
def surface_under_two_labels(edited):
    _, concept = edited.pick(edited.entries())
    return edited.add_entry(f'id: {edited.name()}, name: "{concept.name}", label: anatomy')


@fault("excluded-term")
def term_that_is_excluded(edited):
    drops = edited.clauses("drop", plain=True)
    [word] = edited.pick(
        ([rule.name], word) for rule, drop in drops for word in edited.words(drop) if len(word.text) > 1
    )
    return edited.add_entry(f"id: {edited.name()}, name: {word.text}")


@fault("excluded-term")
def exclusion_of_a_term(edited):
    _, concept = edited.pick(edited.entries())
    return edited.append(f"exclude {edited.name()}:", f'    drop "{concept.name}"')[1]


@fault("duplicate-id")
def id_used_twice(edited):
    _, concept = edited.pick(edited.entries())
    return edited.add_entry(f'id: "{concept.id}", name: 縞馬症{next(edited.numbers)}')


@fault("malformed-code")
def damaged_code(edited):
    lexicon, concept = edited.pick(edited.entries(lambda concept: "icd10" in concept.codes))
    code = concept.codes["icd10"]
    damaged = edited.chance.choice([code.lower(), code[1:], code[:2], code + "000", f"{code[0]} {code[1:]}"])
    return edited.rewrite(lexicon, concept, f'"{code}"', f'"{damaged}"')


def rename(edited, change):
    lexicon, concept = edited.pick(
        edited.entries(
            lambda concept: (
                concept.name.isalpha()
                and concept.name == concept.name.encode("cp932", "replace").decode("cp932")
            )
        )
    )
    line = edited.line(lexicon.path, concept.line)
    line.text = line.text.replace(f'name: "{concept.name}"', f"name: {concept.name}")
    return edited.rewrite(lexicon, concept, f"name: {concept.name}", f'name: "{change(concept.name)}"')


@fault("invisible-character")
def invisible_character_in_a_term(edited):
    return rename(edited, lambda name: name[0] + edited.chance.choice("\u200b\u2060\u00ad\u200e") + name[1:])


@fault("stray-space")
def space_in_a_term(edited):
    return rename(edited, edited.chance.choice([" {}", "{} ", "{}　"]).format)


@fault("short-term")
def very_short_term(edited):
    return edited.add_entry(
        f'id: {edited.name()}, name: "{edited.chance.choice(["の", "なし", "A", "10", "ア", "上"])}"'
    )


def template_rules(edited):
    return [([rule.name], rule) for rule in edited.sources.rules if rule.kind == "template"]


@fault("duplicate-template", "ntcir10")
def template_written_twice(edited):
    [rule] = edited.pick(template_rules(edited))
    parent = f" extends {rule.extends.text}" if rule.extends else ""
    lines = [edited.statement(clause.at) for clause in rule.clauses]
    edited.chance.shuffle(lines)
    return edited.append(f"template {edited.name()}{parent}:", *lines, path=rule.at.path)[0]


@fault("template-without-context", "ntcir10")
def template_with_empty_sides(edited):
    path = edited.chance.choice(template_rules(edited))[1].at.path
    return edited.append(f"template {edited.name()}:", "    head morph", "    head", path=path)[2]


@pytest.fixture(scope="module")
def engines(shipped):
    return {name: Extractor(load_sources(find_project(shipped), name)) for name in ("default", "ntcir10")}


def missed(edited):
    name = edited.sources.name
    planted = [(plant, lint, plant(edited)) for plant, (lint, profile) in FAULTS.items() if profile == name]
    overlay = {path: "\n".join(line.text for line in lines) + "\n" for path, lines in edited.files.items()}
    sources = load_sources(edited.sources.project, name, overlay)
    reported = {
        (finding.name, finding.at.path, finding.at.line)
        for finding in run_checks(sources, corpus=edited.corpus or None)
    }
    places = {
        line: (path, number) for path, lines in edited.files.items() for number, line in enumerate(lines, 1)
    }
    return [
        f"{plant.__name__}: no {lint} at {places[line]}: {line.text}"
        for plant, lint, line in planted
        if (lint, *places[line]) not in reported
    ]


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.heavy] * bool(n)) for n in range(ROUNDS)]
)
def test_every_planted_fault_is_reported_on_its_line(engines, edited_profile, seed):
    misses = [miss for extractor in engines.values() for miss in missed(edited_profile(extractor, seed))]
    assert not misses, "\n".join(misses)


def test_the_rounds_plant_at_least_200_faults():
    assert ROUNDS * len(FAULTS) >= 200
