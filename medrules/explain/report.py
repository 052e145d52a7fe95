"""Explanations as text."""

from collections.abc import Iterable, Iterator

from medrules.engine import CONCEPT_STEPS
from medrules.explain.explanation import Explained, SentenceView, Step
from medrules.explain.missing import WhyNot
from medrules.model.results import Mention, modifier_words, slot_words
from medrules.text.excerpts import one_line

_WORDING = {
    "selected": "found {text}",
    "tagged": "the model found {text} ({detail})",
    "excluded": "{text} was excluded",
    "ignored": "{text} was set aside",
    "misaligned": "{text} is only part of a word here",
    "overlapped": "{text} lost to {about}",
    "overruled": "the model did not keep {text}",
    "join": "joined {text} on the {detail}",
    "take": "took in {text} on the {detail}",
    "absorb": "merged with {text} on the {detail}",
    "stop": "stopped before {text} on the {detail}",
    "skip": "passed over {text}",
    "link": "linked by {text}",
    "barrier": "no cue reaches across {text}",
    "cue": "cue {text} gives {detail}",
    "overridden": "at {text}, this lost to rule {detail}",
    "decided": "so {detail}",
    "section": "{text} starts section {detail}",
    "answer": "{text} answers this, and is read with it",
    "close": "closed a stray space",
    "cut": "cut the tokens anew at {text}",
    "aside": "{text} is an aside, and is read apart",
    "item": "a new item starts at {text}",
    "bullet": "{text} is a bullet",
    "define": "{text} defines an abbreviation {detail}",
    "strip": "set {text} aside to find the concept",
    "gather": "read {text} together with it",
    "share": "it shares the head {text}",
    "omit": "left {text} out, as the whole is a kind of the rest",
    "keep": "{text} may not be set aside",
    "read": "read {text} as {detail}",
    "widen": "widened {text} to {detail}",
    "respell": "took {text} for a misspelling of {detail}",
    "equate": "in {text}, {detail}",
    "overlook": "in {text}, {detail} does not count",
    "row": "by this row of the table",
    "refuse": "refused the concept {detail} for {text}",
    "recode": "the entry for {text} has no code, so it gave way",
    "concept": "concept from {text} ({detail})",
    "append": "added the modifier {detail}",
    "fact": "{text} makes a fact of type {detail}",
    "slot": "{text} fills {detail}",
    "set": "{detail}",
    "fact-cue": "cue {text} gives {detail}",
    "unless": "no {detail} fact, because of {text}",
}
_REASONS = {
    "extracted": "{text} was extracted.",
    "dropped": "{text} was found, and then dropped:",
    "other-label": "{text} is listed under a label that this profile does not extract:",
    "removed": "{text} is in a pack, but `remove` in the settings takes it out:",
    "sentences": "{text} runs over the end of a sentence, and a mention never does.",
    "other-span": "{text} is no term as it stands, and the mentions there have other edges:",
    "unknown": "No lexicon has {text}, and no match rule finds it.",
}
# Steps that say little by themselves, and whose source is shown only on request.
_MINOR = ("skip", "link")


def explanation_lines(views: Iterable[SentenceView], *, verbose: bool) -> Iterator[str]:
    for view in views:
        yield one_line(view.text)
        tokens = (
            f"{token.text}/{token.pos if verbose else token.pos.partition('-')[0]}" for token in view.tokens
        )
        yield one_line(f"  tokens:  {' '.join(tokens)}")
        heads = (phrase.text + (f"→{phrase.head + 1}" if phrase.head >= 0 else "") for phrase in view.phrases)
        yield one_line("  phrases: " + " ".join(f"({number}){text}" for number, text in enumerate(heads, 1)))
        for step in view.headings:
            yield from _step_lines(step, "  ", source=True)
        for explained in view.mentions:
            yield from _mention_lines(explained, verbose)
        if view.fact_steps:
            yield "\n  Facts"
        for fact in view.facts:
            yield one_line(f"    {fact.type} {fact.start}-{fact.end}  {fact.modality}  {slot_words(fact)}")
        for step in view.fact_steps:
            heads_steps = step.kind in ("fact", "unless")
            yield from _step_lines(step, "    " if heads_steps else "      ", source=verbose or heads_steps)
        if view.dropped:
            yield "\n  Dropped"
        for step in view.dropped:
            yield from _step_lines(step, "    ", source=verbose or step.kind != "overlapped")
        yield ""


def _mention_lines(explained: Explained, verbose: bool) -> Iterator[str]:
    yield f"\n  {summary(explained.mention)}"
    steps = explained.steps
    # The way to a cue and the cues themselves are traced apart; a reader wants them in the text's order.
    path = sorted(
        (step for step in steps if step.kind in ("cue", "barrier", *_MINOR)), key=lambda step: step.start
    )
    found = [step for step in steps if step.kind in ("selected", "tagged", "join", "take", "absorb", "stop")]
    lost = [step for step in steps if step.kind == "overridden" and verbose]
    decided = [
        step
        for step in steps
        if step.kind == "decided" and (step.rule or step.detail.startswith("certainty"))
    ]
    for step in (
        *found,
        *path,
        *lost,
        *decided,
        *(step for step in steps if step.kind in CONCEPT_STEPS),
    ):
        yield from _step_lines(
            step, "    ", source=verbose or step.kind not in ("decided", "concept", *_MINOR)
        )


def summary(mention: Mention) -> str:
    concept = ""
    if found := mention.concept:
        concept = f"  {found.name} {found.codes.get('icd10', '')}".rstrip()
        concept += f" ({found.match})" * (found.match != "exact")
        concept += f"  modifiers: {modifier_words(found)}" * bool(found.modifiers)
    return one_line(
        f"「{mention.text}」 {mention.start}-{mention.end}  {mention.label}  {mention.modality}{concept}"
    )


def _step_lines(step: Step, indent: str, *, source: bool) -> Iterator[str]:
    wording = "{text} ends the section" if step.kind == "section" and not step.detail else _WORDING[step.kind]
    said = wording.format(
        text=f"「{step.text}」", about=f"「{step.about}」", detail=step.detail.replace("=", " is ")
    )
    place = f"{step.at.path}:{step.at.line}" if step.at else ""
    origin = ", ".join(filter(None, [step.rule and f"rule {step.rule}", place]))
    origin = origin or "no cue says otherwise" * (step.kind == "decided")
    yield one_line(
        indent + said + (f"  [{origin}]" if origin else "") + f" ({step.layer})" * bool(step.layer)
    )
    if source and step.source:
        yield one_line(f"{indent}    | {step.source}")


def why_not_lines(answer: WhyNot) -> Iterator[str]:
    yield one_line(_REASONS[answer.reason].format(text=f"「{answer.text}」 ({answer.start}-{answer.end})"))
    for mention in answer.mentions:
        yield f"  {summary(mention)}"
    for step in answer.steps:
        yield from _step_lines(step, "    ", source=True)
    for entry in answer.listed:
        yield one_line(f"  {entry.concept} is {entry.label}  [{entry.at}]")
    if answer.reason in ("unknown", "other-span"):
        yield one_line(f"  tokens: {' / '.join(answer.tokens)}")
        yield "  nearest entries:" if answer.nearest else "  no entry is spelt like it"
        for entry in answer.nearest:
            variant = f" (a variant of {entry.concept})" * (entry.surface != entry.concept)
            yield one_line(f"    {entry.surface}{variant}  [{entry.at}]")
        yield one_line(f"  to add it: medrules lexicon add {answer.text}")
