"""On random rules, a clause that is proved never to win must never act in the engine.

A word that lost in trial sentences is no such proof: the tokenizer may read it otherwise in a jumble.
"""

import random

import pytest

from medrules.check.profile import CheckedProfile
from medrules.check.run import run_checks
from medrules.check.shadowing import find_shadowings
from medrules.check.trials import NO_EFFECT_EVENTS
from medrules.project.config import find_project
from medrules.project.sources import load_sources

WORDS = ["なし", "改善", "消える", "消え", "ない", "疑い", "治療"]
ATOMS = [
    *(f'"{word}"' for word in WORDS),
    "@words",
    "pos(動詞)",
    "pos(名詞)",
    "/[ぁ-ん]+/",
    "/改善|なし/",
    "any",
]
PIECES = [*WORDS, "肺炎", "肺炎", "は", "を", "た", "、", "した", "の"]
# A `stop` below a `join` is reached only where the next mention blocks the join anyway.
NO_EFFECT = (*NO_EFFECT_EVENTS, "stop")


def pattern(chance, depth=0):
    if depth > 1 or chance.random() < 0.6:
        return chance.choice(ATOMS)
    shape = chance.choice(["({} | {})", "({} {})", "({} {}?)", "({} except {})"])
    return shape.format(pattern(chance, depth + 1), pattern(chance, depth + 1))


def rules(chance):
    text = 'list words = "なし" "改善"\n'
    scope = chance.choice(["", "", " in next", " in later", " in previous", " in earlier"])
    for number in range(chance.randrange(2, 6)):
        context = chance.choice(["", "", "", " before {}", " not before {}", " after {}"]).format(
            pattern(chance, 2)
        )
        kind, verb = chance.choice(
            [
                *[("modality", verb) for verb in ("negation when", "suspicion when", "skip", "stop")],
                ("concat", "join"),
                ("concat", "stop"),
            ]
        )
        place = chance.choice([scope, scope, ""]) * (kind == "modality")
        text += f"{kind} r{number}:\n    {verb} {pattern(chance)}{context}{place}\n"
    return text


@pytest.mark.parametrize("trials", [60, pytest.param(500, marks=pytest.mark.heavy)])
def test_a_clause_that_never_wins_never_acts(make_project, trials):
    project, chance = find_project(make_project(terms=["肺炎"])), random.Random(trials)
    notes = "。".join(
        "".join(chance.choices(PIECES, k=4)) + "肺炎" + "".join(chance.choices(PIECES, k=4))
        for _ in range(150)
    )
    dead_clauses = 0
    for _ in range(trials):
        text = rules(chance)
        sources = load_sources(project, "default", {"rules/main.rules": text})
        profile = CheckedProfile(sources)
        proved = {
            clause: all(shadowing.winner_at or not shadowing.word for shadowing in why)
            for clause, why in find_shadowings(profile).unreachable.items()
        }
        if dead := {clause.at for clause in proved if proved[clause]}:
            dead_clauses += len(dead)
            assert any(finding.severity == "error" for finding in run_checks(sources)), text
            acting = [
                event
                for event in profile.extractor.analyse(notes).events
                if event.at in dead and event.kind not in NO_EFFECT
            ]
            assert not acting, f"{text}{acting[0]}\n{notes[max(acting[0].start - 12, 0) : acting[0].end + 8]}"
    assert dead_clauses >= trials // 30
