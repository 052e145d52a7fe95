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


def rivals(bed):
    """A cue word, and a clause that gives another value."""
    return [
        ([rule.name, other.name, word.text, word.at.line], word, theirs)
        for rule, clause, word in bed.cue_words()
        for other, theirs in bed.cues()
        if theirs.value.text != clause.value.text
    ]


@fault("cue-conflict")
def cue_added_to_a_list(bed):
    sites = [
        ([*needs, last.at.line], word, last)
        for needs, word, clause in rivals(bed)
        for part in bed.top(clause)
        if isinstance(part, syntax.Ref)
        for last in bed.sources.lists.get(part.name, [])[-1:]
    ]
    word, last = bed.pick(sites)
    return bed.splice(last.at, f'"{word.text}"' + (" " if last.at.path.endswith(".rules") else ", "))


@fault("cue-conflict")
def cue_added_to_a_clause(bed):
    word, clause = bed.pick(rivals(bed))
    line = bed.line(clause.at.path, clause.at.line)
    line.text = line.text.replace(" when ", f' when "{word.text}" | ', 1)
    return line


@fault("cue-conflict")
def cue_added_to_the_local_rules(bed):
    word, clause = bed.pick(([rule.name, word.text], word, it) for rule, it, word in bed.cue_words())
    return bed.append(f"modality {bed.name()}:", f'    {bed.other_value(clause)} when "{word.text}"')[1]


def catch_alls(bed):
    found = [
        (rule, clause, tag.text)
        for rule, clause in bed.cues()
        for part in bed.top(clause)
        if isinstance(part, syntax.Tag) and part.feature == "pos"
        for tag in part.values
    ]
    bed.taken.update(rule.name for rule, _, _ in found)
    return [([], clause, tag) for _, clause, tag in found]


@fault("shadowed-cue")
def cue_below_a_catch_all(bed):
    clause, _ = bed.pick(site for site in catch_alls(bed) if site[2] == "動詞")
    return bed.below(clause, f'    {bed.other_value(clause)} when "{bed.chance.choice(VERBS)}"')


@fault("unreachable-rule")
def class_below_a_catch_all(bed):
    clause, tag = bed.pick(catch_alls(bed))
    form = bed.chance.choice(["連用形", "終止形", "仮定形"])
    return bed.below(clause, f"    {bed.other_value(clause)} when pos({tag}) and form({form})")


def long_cues(bed):
    """Cues of several tokens, cut after the first, which is no cue itself."""
    spelt = {part.text for _, part in bed.parts(syntax.Word)}
    spelt |= {word.text for words in bed.sources.lists.values() for word in words}
    for _, clause, word in bed.cue_words():
        [sentence] = bed.extractor.sentences(f"{TERM}は{word.text}")
        head = sentence.text[len(TERM) + 1 : min(it for it in sentence.bounds if it > len(TERM) + 1)]
        if head not in spelt and word.text.startswith(head) and bed.decides(clause, f"{TERM}は{word.text}"):
            yield [head, word.text], clause, head, word.text[len(head) :]


@fault("shadowed-cue")
def cue_that_a_longer_one_always_beats(bed):
    clause, head, rest = bed.pick(long_cues(bed))
    bed.taken.update(rule.name for rule, it in bed.cues() if it is clause)
    return bed.append(
        f"modality {bed.name()}:", f'    {bed.other_value(clause)} when "{head}" before "{rest}"'
    )[1]


@fault("always-overridden")
def cue_that_loses_on_the_corpus(bed):
    clause, head, rest = bed.pick(long_cues(bed))
    bed.taken.update(rule.name for rule, it in bed.cues() if it is clause)
    bed.corpus.append(Document("note", f"{TERM}は{head}{rest}"))
    return bed.append(f"modality {bed.name()}:", f'    {bed.other_value(clause)} when "{head}"')[1]


@fault("never-fires")
def rule_that_the_corpus_never_needs(bed):
    path = bed.chance.choice(bed.sources.rule_files).path
    return bed.append(
        f"match {bed.name()} -> disease:", f'    "縞馬{bed.chance.randrange(99)}号"', path=path
    )[0]


@fault("join-stop-conflict")
def stop_for_a_joined_word(bed):
    joins = bed.clauses("join", plain=True)
    sites = (([word.text, word.at.line], rule, it, word) for rule, it in joins for word in bed.words(it))
    rule, clause, word = bed.pick(sites)
    bed.taken.add(rule.name)
    return bed.below(clause, f'    stop {clause.side} "{word.text}"')


@fault("swallowed-cue")
def join_for_a_cue(bed):
    [word] = bed.pick(
        ([rule.name, word.text], word)
        for rule, clause, word in bed.cue_words()
        if clause.value.text in ("negation", "suspicion") and bed.decides(clause, TERM + word.text)
    )
    return bed.append(f"concat {bed.name()}:", f'    join right "{word.text}"')[1]


@fault("rule-conflict")
def heading_of_two_sections(bed):
    sites = (([rule.name], it, word) for rule, it in bed.clauses("heading") for word in bed.words(it))
    clause, word = bed.pick(sites)
    contexts = re.search(r"\s(not )?(after|before) .*|$", " ".join(bed.statement(clause.at).split()))[0]
    return bed.append(f"section {bed.name()}:", f'    heading "{word.text}"{contexts}')[1]


@fault("duplicate-rule")
def clause_written_twice(bed):
    [clause] = bed.pick(
        ([rule.name], it) for rule, it in bed.clauses("match", "drop", "strip", "skip", "link", "stop")
    )
    return bed.below(clause, " ".join(bed.statement(clause.at).split("\n")) + "  # again")


@fault("subsumed-rule")
def clause_written_again_more_narrowly(bed):
    [clause] = bed.pick(([rule.name], it) for rule, it in bed.clauses("match", "drop", "strip", "join"))
    return bed.below(clause, " ".join(bed.statement(clause.at).split("\n")) + ' not before "縞馬"')


def replace_word(bed, new):
    [word] = bed.pick(
        site for site in bed.parts(syntax.Word) if len(site[1].text) > 1 and site[1].text.isalpha()
    )
    return bed.splice(word.at, new.format(word.text), len(word.text) + 2)


@fault("unmatchable-pattern")
def token_with_two_parts_of_speech(bed):
    return replace_word(
        bed, bed.chance.choice(['(pos(名詞) and pos(動詞) "{}")', '(any and "{}を認めない")'])
    )


@fault("unmatchable-pattern")
def word_over_a_sentence_end(bed):
    return replace_word(bed, '"{}。また"')


@fault("empty-match")
def regex_that_matches_nothing_too(bed):
    [clause] = bed.pick(([rule.name], it) for rule, it in bed.clauses("match", "drop", "join"))
    regex = bed.chance.choice(["/[0-9]*/", "/(右|左)?/", "/右|/"])
    return bed.below(clause, f"        {bed.chance.choice(['after', 'not before'])} {regex}")


@fault("invisible-character")
def invisible_character_in_a_word(bed):
    return replace_word(bed, '"{}\u200b"')


@fault("stray-space")
def space_in_a_cue(bed):
    [word] = bed.pick(
        ([rule.name, it.text, it.at.line], it) for rule, _, it in bed.cue_words() if not it.text.isascii()
    )
    quoted = bed.line(word.at.path, word.at.line).text[word.at.column - 1] == '"'
    return bed.splice(word.at, f'"{word.text}　"', len(word.text) + 2 * quoted)


@fault("syntax")
def broken_line(bed):
    return replace_word(bed, bed.chance.choice(["「{}」", '"{}" ｜ "と"', '"{}" , "と"']))


@fault("undefined-list")
def misspelt_reference(bed):
    [reference] = bed.pick(bed.parts(syntax.Ref))
    return bed.splice(reference.at, "@x", 1)


@fault("unused-list")
def misspelt_addition_to_a_list(bed):
    name = bed.chance.choice(
        [it for it in sorted(bed.sources.lists) if not it.startswith(("variant-", "import-"))]
    )
    return bed.append(f'list {name}x = "縞馬"', path=bed.chance.choice(bed.sources.rule_files).path)[0]


@fault("unknown-pos")
def misspelt_part_of_speech(bed):
    [tag] = bed.pick(bed.parts(syntax.Tag))
    return bed.splice(bed.chance.choice(tag.values).at, "非")


@fault("unknown-label")
def misspelt_label(bed):
    [label] = bed.pick(
        ([rule.name], it) for rule in bed.sources.rules if rule.kind == "match" for it in rule.labels
    )
    return bed.splice(label.at, "x")


@fault("unknown-value")
def misspelt_value_or_scope(bed):
    words = (([rule.name], word) for rule, it in bed.clauses("when", "sets") for word in it.names())
    return bed.splice(bed.pick(words)[0].at, "un")


@fault("term-conflict")
def surface_under_two_concepts(bed):
    _, concept = bed.pick(bed.entries())
    return bed.add_entry(
        f'id: {bed.name()}, name: 縞馬症{next(bed.numbers)}, variants: ["{concept.surfaces[-1]}"]'
    )


@fault("term-conflict")
def surface_under_two_concepts_after_folding(bed):
    def respelt(name):
        wide = "".join(chr(ord(it) + 0xFEE0) if it.isascii() and it.isalnum() else it for it in name)
        return wide if wide != name else name.replace("頸", "頚").replace("蛋白", "タンパク")

    _, concept = bed.pick(bed.entries(lambda it: respelt(it.name) != it.name))
    return bed.add_entry(
        f'id: {bed.name()}, name: 縞馬症{next(bed.numbers)}, variants: ["{respelt(concept.name)}"]'
    )


@fault("term-conflict")
def surface_under_two_labels(bed):
    _, concept = bed.pick(bed.entries())
    return bed.add_entry(f'id: {bed.name()}, name: "{concept.name}", label: anatomy')


@fault("excluded-term")
def term_that_is_excluded(bed):
    drops = bed.clauses("drop", plain=True)
    [word] = bed.pick(
        ([rule.name], word) for rule, it in drops for word in bed.words(it) if len(word.text) > 1
    )
    return bed.add_entry(f"id: {bed.name()}, name: {word.text}")


@fault("excluded-term")
def exclusion_of_a_term(bed):
    _, concept = bed.pick(bed.entries())
    return bed.append(f"exclude {bed.name()}:", f'    drop "{concept.name}"')[1]


@fault("duplicate-id")
def id_used_twice(bed):
    _, concept = bed.pick(bed.entries())
    return bed.add_entry(f'id: "{concept.id}", name: 縞馬症{next(bed.numbers)}')


@fault("malformed-code")
def damaged_code(bed):
    lexicon, concept = bed.pick(bed.entries(lambda it: "icd10" in it.codes))
    code = concept.codes["icd10"]
    damaged = bed.chance.choice([code.lower(), code[1:], code[:2], code + "000", f"{code[0]} {code[1:]}"])
    return bed.rewrite(lexicon, concept, f'"{code}"', f'"{damaged}"')


def rename(bed, change):
    lexicon, concept = bed.pick(
        bed.entries(
            lambda it: it.name.isalpha() and it.name == it.name.encode("cp932", "replace").decode("cp932")
        )
    )
    line = bed.line(lexicon.path, concept.line)
    line.text = line.text.replace(f'name: "{concept.name}"', f"name: {concept.name}")
    return bed.rewrite(lexicon, concept, f"name: {concept.name}", f'name: "{change(concept.name)}"')


@fault("invisible-character")
def invisible_character_in_a_term(bed):
    return rename(bed, lambda name: name[0] + bed.chance.choice("\u200b\u2060\u00ad\u200e") + name[1:])


@fault("stray-space")
def space_in_a_term(bed):
    return rename(bed, bed.chance.choice([" {}", "{} ", "{}　"]).format)


@fault("short-term")
def very_short_term(bed):
    return bed.add_entry(
        f'id: {bed.name()}, name: "{bed.chance.choice(["の", "なし", "A", "10", "ア", "上"])}"'
    )


def template_rules(bed):
    return [([rule.name], rule) for rule in bed.sources.rules if rule.kind == "template"]


@fault("duplicate-template", "ntcir10")
def template_written_twice(bed):
    [rule] = bed.pick(template_rules(bed))
    parent = f" extends {rule.extends.text}" if rule.extends else ""
    lines = [bed.statement(clause.at) for clause in rule.clauses]
    bed.chance.shuffle(lines)
    return bed.append(f"template {bed.name()}{parent}:", *lines, path=rule.at.path)[0]


@fault("template-without-context", "ntcir10")
def template_with_empty_sides(bed):
    path = bed.chance.choice(template_rules(bed))[1].at.path
    return bed.append(f"template {bed.name()}:", "    head morph", "    head", path=path)[2]


@pytest.fixture(scope="module")
def engines(shipped):
    return {name: Extractor(load_sources(find_project(shipped), name)) for name in ("default", "ntcir10")}


def missed(bed):
    name = bed.sources.name
    planted = [(plant, lint, plant(bed)) for plant, (lint, profile) in FAULTS.items() if profile == name]
    overlay = {path: "\n".join(line.text for line in lines) + "\n" for path, lines in bed.files.items()}
    sources = load_sources(bed.sources.project, name, overlay)
    reported = {(it.name, it.at.path, it.at.line) for it in run_checks(sources, corpus=bed.corpus or None)}
    places = {
        line: (path, number) for path, lines in bed.files.items() for number, line in enumerate(lines, 1)
    }
    return [
        f"{plant.__name__}: no {lint} at {places[line]}: {line.text}"
        for plant, lint, line in planted
        if (lint, *places[line]) not in reported
    ]


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.heavy] * bool(n)) for n in range(ROUNDS)]
)
def test_every_planted_fault_is_reported_on_its_line(engines, make_bed, seed):
    misses = [miss for extractor in engines.values() for miss in missed(make_bed(extractor, seed))]
    assert not misses, "\n".join(misses)


def test_the_rounds_plant_at_least_200_faults():
    assert ROUNDS * len(FAULTS) >= 200
