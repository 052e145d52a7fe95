from itertools import islice

from medrules.check import trials
from medrules.check.active_clause import ActiveClause
from medrules.check.affected import edited_letters
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.spelling import Spelling
from medrules.check.trial_sentences import TrialSentence, trial_sentences
from medrules.dsl.clauses import Link
from medrules.dsl.marks import marked
from medrules.dsl.syntax import Regex, Word
from medrules.engine import Analysis, Contest, Event
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Witness
from medrules.text.tokens import Token

_MAX_TRIED = 24


def find(profile: CheckedProfile) -> Findings:
    letters = edited_letters(profile).get("modality", set())
    for contest, members in profile.contests.items():
        # Where no cue has `when negated`, spelling each ending out is the only way to deny one.
        if contest.place != "predicate" or not any(clause.when_negated for clause in members):
            continue
        for cue in members:
            if not cue.is_cue or cue.contests[0] != contest or any(each.wanted for each in cue.contexts):
                continue
            for part, at in profile.speller.alternatives(cue.pattern):
                # A cue that is put together from several parts is taken to be a deliberate exception.
                if isinstance(part, Word | Regex) and at.path not in profile.skipped:
                    words = profile.speller.spellings(part)
                    changed = (words[key] for key in words if letters is None or not letters.isdisjoint(key))
                    yield from filter(
                        None, (_try(profile, cue, word) for word in islice(changed, _MAX_TRIED))
                    )


def _try(profile: CheckedProfile, cue: ActiveClause, word: Spelling) -> Diagnostic | None:
    contest = cue.contests[0]
    if not profile.sampler.inflects(word.text):
        return None
    trial = next(trial_sentences(profile, cue, contest, word.text))
    without = trials.run(profile, trial, "fixed", [cue.at])
    decided = next((event for event in without.events if _decides(event, trial, contest)), None)
    if not (decided and decided.at) or (value := decided.detail.partition("=")[2]) == cue.outcome:
        return None
    plain = profile.active_clauses[decided.at]
    spellings = profile.speller.spellings(plain.pattern)
    # The very same word in both is a cue-conflict, and a word that a catch-all would take is no form of it.
    *lead, last = _tokens_in(without, decided.start, decided.end)
    start = "".join(token.surface for token in lead)
    stem = spellings.get(start + last.surface) or spellings.get(
        profile.key(start + (last.base or last.surface))
    )
    if plain.rule is cue.rule or not stem or profile.key(word.text) in spellings:
        return None
    if not _is_ending(profile, contest, _tokens_in(without, decided.end, trial.word[1])):
        return None
    analysis = trials.run(profile, trial, "fixed")
    gives, otherwise = marked(trial.text, analysis.mentions), marked(trial.text, without.mentions)
    if gives == otherwise or not trials.acts(analysis, cue, trial):
        return None
    message = tr(
        "{word} gives {outcome} in rule {name}, but it is a form of {stem}, by which rule {other} "
        "would give {value}",
        word=quote(word.text),
        outcome=cue.outcome,
        name=cue.rule.name,
        stem=quote(stem.text),
        other=plain.rule.name,
        value=value,
    )
    hint = tr("a cue covers its inflections: change that cue, or give yours a context")
    witness = Witness(trial.text, gives, otherwise, cue.at)
    return LINT.finding(message, word.at, hint, [cue.at, stem.at, plain.at], witness=witness)


def _decides(event: Event, trial: TrialSentence, contest: Contest) -> bool:
    """Whether the event is a decision on the contest's axis, by a cue at the start of the trial's word."""
    return event.kind == "decided" and event.start == trial.word[0] and event.detail.startswith(contest.topic)


def _is_ending(profile: CheckedProfile, contest: Contest, tokens: list[Token]) -> bool:
    """Whether the tokens only inflect a predicate: each inflects itself, or is part of a `link`."""
    if all(token.base for token in tokens):
        return True
    links = (clause.pattern for clause in profile.contests[contest] if isinstance(clause.written, Link))
    matcher = profile.extractor.matcher
    first = next(at for at, token in enumerate(tokens) if not token.base)
    ends = range(first + 2, len(tokens) + 1)
    return any(
        matcher.matches(link, tokens[first:end]) and _is_ending(profile, contest, tokens[end:])
        for link in links
        for end in ends
    )


def _tokens_in(analysis: Analysis, start: int, end: int) -> list[Token]:
    return [
        token
        for sentence in analysis.sentences
        for at, token in enumerate(sentence.tokens)
        if token.surface and start <= sentence.token_span(at, at + 1)[0] < end
    ]


_RULES = """\
modality resolved:
    negation when "消失"
    positive when negated

modality mine:
    positive when "消失した"{}
"""
LINT = Lint(
    "MR111",
    "reversed-cue",
    "warning",
    deferred(
        "A cue is only an inflected form of another rule's cue, and gives another value. It wins because it "
        "is longer, so the answer turns on tense or politeness. This is looked for where some cue has `when "
        "negated`, since other rules have to spell each denial out."
    ),
    ExampleProject(_RULES.format("")),
    ExampleProject(_RULES.format(' before "が"')),
    find,
    reads="rules",
)
