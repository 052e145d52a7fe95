from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from medrules.check import trials
from medrules.check.arenas import Rival, arenas, rivals
from medrules.check.frames import LEFT, RIGHT, Frame, frames
from medrules.check.lint import Files, Lint
from medrules.check.marking import LISTED, marked, quote_some
from medrules.check.reach import affected
from medrules.check.spelling import speller
from medrules.check.subject import Subject
from medrules.engine import Analysis, Contest
from medrules.model.diagnostics import Diagnostic, Location, Witness
from medrules.model.results import AXES

_DEFAULTS = {values[0] for values in AXES.values()}
_SPELLINGS_TRIED = 3


class _Case(NamedTuple):
    """`spelt_at` is where the concat clause spells the word, if it does."""

    join: Rival
    spelt_at: Location | None
    side: str
    word: str
    cue: Rival
    word_at: Location
    witness: Witness


def find(subject: Subject) -> Iterator[Diagnostic]:
    groups: dict[tuple[Rival, Location | None, str], dict[str, _Case]] = defaultdict(dict)
    for frame in _touching(subject):
        if case := _try(subject, frame):
            groups[case.join, case.spelt_at, case.side].setdefault(case.word, case)
    for group in groups.values():
        cases = sorted(group.values(), key=lambda it: not subject.examines(it.word_at.path))
        first = cases[0]
        values = " or ".join(dict.fromkeys(it.cue.outcome for it in cases))
        words = quote_some([it.word for it in cases])
        yield LINT.finding(
            f"rule {first.join.rule.name} joins {words} to the mention, where it no longer gives {values}",
            first.spelt_at or first.join.at,
            "remove it from the concat rule"
            if first.spelt_at
            else "put a `stop` for it above the joining clause",
            [first.join.at, first.cue.at, *(it.word_at for it in cases[:LISTED])],
            severity="error" if first.spelt_at else "warning",
            witness=first.witness,
        )


def _touching(subject: Subject) -> Iterator[Frame]:
    """Each word of a cue, and each that a concat rule spells out, right beside a mention."""
    everything = arenas(subject)
    words = speller(subject)
    with_cues = {arena.label for arena in everything if arena.kind == "modality"}
    for arena, members in everything.items():
        side = "right" if arena.place in RIGHT else "left" if arena.place in LEFT else ""
        joins = everything.get(Contest("concat", arena.label, side), [])
        if not joins or arena.label not in with_cues or arena.kind not in ("modality", "concat"):
            continue
        joins_changed = any(affected(subject, join) for join in joins)
        for rival in members:
            matters = rival.outcome == "join" or (rival.is_cue and rival.outcome not in _DEFAULTS)
            if not matters or not (joins_changed or affected(subject, rival)):
                continue
            for part, at in words.alternatives(rival.pattern):
                spelt = (it.text for it in words.spellings(part).values() if it.text)
                for word in islice(spelt, _SPELLINGS_TRIED) if at.path not in subject.passed_over else ():
                    yield from islice(frames(subject, rival, arena._replace(place=side), word), 1)


def _try(subject: Subject, frame: Frame) -> _Case | None:
    grown = trials.run(subject, frame, "grown")
    if all((mention.start, mention.end) == frame.term for mention in grown.mentions):
        return None
    fixed = trials.run(subject, frame, "fixed")
    if _values(fixed) == _values(grown):
        return None
    cues = (it for it in fixed.events if it.kind == "cue" and trials.overlaps(it, frame.word))
    joins = [it for it in grown.events if it.kind in ("join", "take")]
    met = ((join, cue) for cue in cues for join in joins if trials.overlaps(join, (cue.start, cue.end)))
    if (events := next(met, None)) is None:
        return None
    # Where a lexicon or a rule has the whole compound, someone has already decided what it means.
    selected = (it for it in trials.run(subject, frame, "found").events if it.kind == "selected")
    if any((it.start, it.end) != frame.term for it in selected):
        return None
    join, cue = (rivals(subject)[event.at] for event in events if event.at)
    joined, word = (frame.text[event.start : event.end] for event in events)
    spelt_at, word_at = _spelt_at(subject, join, joined), _spelt_at(subject, cue, word) or cue.at
    if subject.passed_over & {word_at.path, (spelt_at or join.at).path}:
        return None
    witness = Witness(
        frame.text, marked(frame.text, grown.mentions), marked(frame.text, fixed.mentions), join.at
    )
    return _Case(join, spelt_at, events[0].detail, word, cue, word_at, witness)


def _spelt_at(subject: Subject, rival: Rival, text: str) -> Location | None:
    words = speller(subject)
    spelling = words.spellings(rival.pattern).get(words.key(text))
    return spelling.at if spelling else None


def _values(analysis: Analysis) -> list[tuple[str, ...]]:
    return [tuple(getattr(it.attributes, axis) for axis in AXES) for it in analysis.mentions]


_RULES = 'concat noun:\n{}    join right pos(名詞)\n\nmodality suspected:\n    suspicion when "疑い"\n'
LINT = Lint(
    "MR104",
    "swallowed-cue",
    "error",
    "A concat rule joins a cue word to the mention, so the cue is no longer seen and the answer changes. It "
    "is an error where the concat rule spells the word out, and a warning where a class such as `pos(名詞)` "
    "takes it.",
    Files(_RULES.format("")),
    Files(_RULES.format('    stop "疑い"\n')),
    find,
    "rules",
)
