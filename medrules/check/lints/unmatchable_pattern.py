from collections.abc import Iterator
from itertools import pairwise

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.spelling import Spellings, first_place
from medrules.dsl import syntax
from medrules.dsl.clauses import Clause
from medrules.dsl.syntax import Pattern
from medrules.messages import deferred, tr
from medrules.text.sentences import sentence_pattern
from medrules.text.tokens import Token, known_tags, readings

_START, _END = syntax.Special("start"), syntax.Special("end")
_Problem = tuple[str, str]


def find(profile: CheckedProfile) -> Findings:
    sentence = sentence_pattern(profile.sources.normaliser.sentence_ends)

    def is_split(key: str) -> bool:
        return not sentence.fullmatch(f"\0{key}")

    split = deferred("{word} runs over the end of a sentence, and a match never does")
    for word in profile.words:
        key = profile.key(word.text)
        if not key:
            yield LINT.finding(
                tr("{word} is empty once it is folded", word=quote(word.text)), word.at, tr("remove it")
            )
        elif is_split(key) and is_split(f"0{key}0"):
            yield LINT.finding(tr(split, word=quote(word.text)), word.at, tr("keep only one sentence's part"))
    for surface in profile.surfaces:
        if is_split(surface.key):
            yield LINT.finding(
                tr(split, word=quote(surface.text)), profile.place_of(surface), tr("reword it")
            )
    for at, pattern in profile.patterns():
        for part in syntax.walk(pattern):
            if problem := _of_part(profile, part):
                yield LINT.finding(problem[0], first_place(part) or at, problem[1], [at])
    for _, clause in profile.clauses():
        if profile.examines(clause.at.path) and (problem := _of_contexts(profile, clause)):
            yield LINT.finding(problem[0], clause.at, problem[1])


def _of_part(profile: CheckedProfile, part: Pattern) -> _Problem | None:
    words = profile.speller
    if isinstance(part, syntax.Filter):
        return _of_filter(profile, part)
    if isinstance(part, syntax.Sequence):
        for first, second in pairwise(part.items):
            if (first == _END and _takes_text(profile, second)) or (
                second == _START and _takes_text(profile, first)
            ):
                return tr("nothing stands before `start` or after `end`"), tr(
                    "move it to the edge of the pattern"
                )
    if isinstance(part, syntax.Regex):
        # A word is folded whole, but a regex only character by character.
        for key, spelling in words.spellings(part).items():
            if (folded := words.key(spelling.text)) != key and not key.isascii():
                message = tr(
                    "this regex never sees {spelling}: text is folded to {folded} first",
                    spelling=quote(spelling.text),
                    folded=quote(folded),
                )
                return message, tr("write the folded spelling, or a quoted word")
    return None


def _takes_text(profile: CheckedProfile, pattern: Pattern) -> bool:
    return not profile.prover.matches_empty(pattern)


def _of_filter(profile: CheckedProfile, part: syntax.Filter) -> _Problem | None:
    if not part.wanted:
        if profile.prover.covers(part.second, part.first):
            return tr("`except` takes away all that its left side matches"), tr("narrow the right side")
        return None
    conditions = list(_conditions(profile, part))
    tags = [condition for condition in conditions if isinstance(condition, syntax.Tag)]
    tags = [tag for tag in tags if tag.feature != "mention"]
    if not any(all(_has_tag(Token("", *pair), tag) for tag in tags) for pair in known_tags()):
        return tr("no token has all of these tags"), tr("for either of them, write pos(a, b) or use |")
    for condition in conditions:
        spelt = profile.speller.spellings(condition)
        if not (spelt.complete and spelt) or isinstance(condition, syntax.Ref):
            continue
        parts_of_speech = [tag for tag in tags if tag.feature == "pos"]
        dead = [
            key
            for key in spelt
            if not any(all(_has_tag(token, tag) for tag in parts_of_speech) for token in readings(key))
        ]
        # A regex may spell much that is no word, so long as it spells one.
        if dead and (len(dead) == len(spelt) or not spelt[dead[0]].exact):
            word = quote(spelt[dead[0]].text)
            if seen := ", ".join(dict.fromkeys(token.pos.partition("-")[0] for token in readings(dead[0]))):
                return tr("{word} never has this part of speech", word=word), tr(
                    "it can be {seen}", seen=seen
                )
            return tr("`and` matches one token, and {word} is never one", word=word), tr(
                "`medrules explain` shows its tokens"
            )
    return None


def _has_tag(token: Token, tag: syntax.Tag) -> bool:
    feature = token.pos if tag.feature == "pos" else token.form
    return f"{feature}-".startswith(tuple(f"{value.text}-" for value in tag.values))


def _conditions(profile: CheckedProfile, pattern: Pattern) -> Iterator[Pattern]:
    pattern = profile.speller.resolved(pattern)
    if isinstance(pattern, syntax.Filter):
        yield from _conditions(profile, pattern.first)
        yield from _conditions(profile, pattern.second) if pattern.wanted else ()
    else:
        yield pattern


def _of_contexts(profile: CheckedProfile, clause: Clause) -> _Problem | None:
    words = profile.speller
    required = [context for context in clause.contexts if context.wanted and context.where != "near"]
    for context in required:
        where = context.where
        if context.pattern == (_END if where == "after" else _START):
            return tr("nothing stands {where} that edge of a sentence", where=where), tr(
                "write `after start` or `before end`"
            )
        for other in clause.contexts:
            if other.where != where or other is context:
                continue
            if not other.wanted and profile.prover.covers(other.pattern, context.pattern):
                return tr("`not {where}` forbids all that `{where}` asks for", where=where), tr(
                    "narrow one of them"
                )
            ours, theirs = words.spellings(context.pattern), words.spellings(other.pattern)
            edge = -1 if where == "after" else 0
            if (
                other.wanted
                and ours.complete
                and theirs.complete
                and all(_plain(side) for side in (ours, theirs))
            ) and {key[edge] for key in ours}.isdisjoint(key[edge] for key in theirs):
                return (
                    tr("both `{where}` contexts must hold, and cannot", where=where),
                    tr("for either, write {where} a | b", where=where),
                )
    return None


def _plain(spelt: Spellings) -> bool:
    """Words that are always written as they stand here."""
    return bool(spelt) and all(key and not any(token.form for token in readings(key)) for key in spelt)


LINT = Lint(
    "MR201",
    "unmatchable-pattern",
    "error",
    deferred(
        "No tokenisation of any text can match a pattern, a word or a term: `and` asks one token for two "
        "parts of speech, or for a word that is never one token of that kind; a word runs over a sentence "
        "end; contexts contradict each other; a regex spells what folding has already replaced."
    ),
    ExampleProject('modality absent:\n    negation when pos(動詞) and "認めない"\n'),
    ExampleProject('modality absent:\n    negation when (pos(動詞) and "認める") "ない"\n'),
    find,
)
