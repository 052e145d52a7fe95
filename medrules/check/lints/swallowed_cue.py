from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from medrules.check import trials
from medrules.check.active_clause import ActiveClause
from medrules.check.affected import affected
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import LISTED, quote_some
from medrules.check.trial_sentences import LEFT, RIGHT, TrialSentence, trial_sentences
from medrules.dsl.marks import marked
from medrules.engine import Analysis, Contest
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Location, Witness
from medrules.model.results import AXES

_DEFAULTS = {values[0] for values in AXES.values()}
_SPELLINGS_TRIED = 3


class _SwallowedCue(NamedTuple):
    """`spelt_at` is where the concat clause spells the word, if it does."""

    join: ActiveClause
    spelt_at: Location | None
    side: str
    word: str
    cue: ActiveClause
    word_at: Location
    witness: Witness


def find(profile: CheckedProfile) -> Findings:
    groups: dict[tuple[ActiveClause, Location | None, str], dict[str, _SwallowedCue]] = defaultdict(dict)
    for trial in _touching(profile):
        if case := _try(profile, trial):
            groups[case.join, case.spelt_at, case.side].setdefault(case.word, case)
    for group in groups.values():
        cases = sorted(group.values(), key=lambda case: not profile.examines(case.word_at.path))
        first = cases[0]
        values = tr(" or ").join(dict.fromkeys(case.cue.outcome for case in cases))
        words = quote_some([case.word for case in cases])
        yield LINT.finding(
            tr(
                "rule {name} joins {words} to the mention, where it no longer gives {values}",
                name=first.join.rule.name,
                words=words,
                values=values,
            ),
            first.spelt_at or first.join.at,
            tr("remove it from the concat rule")
            if first.spelt_at
            else tr("put a `stop` for it above the joining clause"),
            [first.join.at, first.cue.at, *(case.word_at for case in cases[:LISTED])],
            severity="error" if first.spelt_at else "warning",
            witness=first.witness,
        )


def _touching(profile: CheckedProfile) -> Iterator[TrialSentence]:
    """Each word of a cue, and each that a concat rule spells out, right beside a mention."""
    words = profile.speller
    with_cues = {contest.label for contest in profile.contests if contest.kind == "modality"}
    for contest, members in profile.contests.items():
        side = "right" if contest.place in RIGHT else "left" if contest.place in LEFT else ""
        joins = profile.contests.get(Contest("concat", contest.label, side), [])
        if not joins or contest.label not in with_cues or contest.kind not in ("modality", "concat"):
            continue
        joins_changed = any(affected(profile, join) for join in joins)
        for clause in members:
            matters = clause.outcome == "join" or (clause.is_cue and clause.outcome not in _DEFAULTS)
            if not matters or not (joins_changed or affected(profile, clause)):
                continue
            for part, at in words.alternatives(clause.pattern):
                spelt = (spelling.text for spelling in words.spellings(part).values() if spelling.text)
                for word in islice(spelt, _SPELLINGS_TRIED) if at.path not in profile.skipped else ():
                    yield from islice(trial_sentences(profile, clause, contest._replace(place=side), word), 1)


def _try(profile: CheckedProfile, trial: TrialSentence) -> _SwallowedCue | None:
    grown = trials.run(profile, trial, "grown")
    if all((mention.start, mention.end) == trial.term for mention in grown.mentions):
        return None
    fixed = trials.run(profile, trial, "fixed")
    if _values(fixed) == _values(grown):
        return None
    cues = (event for event in fixed.events if event.kind == "cue" and trials.overlaps(event, trial.word))
    joins = [event for event in grown.events if event.kind in ("join", "take")]
    met = ((join, cue) for cue in cues for join in joins if trials.overlaps(join, (cue.start, cue.end)))
    if (events := next(met, None)) is None:
        return None
    # Where a lexicon or a rule has the whole compound, someone has already decided what it means.
    selected = (event for event in trials.run(profile, trial, "found").events if event.kind == "selected")
    if any((event.start, event.end) != trial.term for event in selected):
        return None
    join, cue = (profile.active_clauses[event.at] for event in events if event.at)
    joined, word = (trial.text[event.start : event.end] for event in events)
    spelt_at, word_at = _spelt_at(profile, join, joined), _spelt_at(profile, cue, word) or cue.at
    if profile.skipped & {word_at.path, (spelt_at or join.at).path}:
        return None
    witness = Witness(
        trial.text, marked(trial.text, grown.mentions), marked(trial.text, fixed.mentions), join.at
    )
    return _SwallowedCue(join, spelt_at, events[0].detail, word, cue, word_at, witness)


def _spelt_at(profile: CheckedProfile, clause: ActiveClause, text: str) -> Location | None:
    words = profile.speller
    spelling = words.spellings(clause.pattern).get(words.key(text))
    return spelling.at if spelling else None


def _values(analysis: Analysis) -> list[tuple[str, ...]]:
    return [tuple(getattr(mention.attributes, axis) for axis in AXES) for mention in analysis.mentions]


_RULES = 'concat noun:\n{}    join right pos(名詞)\n\nmodality suspected:\n    suspicion when "疑い"\n'
LINT = Lint(
    "MR104",
    "swallowed-cue",
    "error",
    deferred(
        "A concat rule joins a cue word to the mention, so the cue is no longer seen and the answer changes. "
        "It is an error where the concat rule spells the word out, and a warning where a class such as "
        "`pos(名詞)` takes it."
    ),
    ExampleProject(_RULES.format("")),
    ExampleProject(_RULES.format('    stop "疑い"\n')),
    find,
    reads="rules",
)
