"""Explanations as text."""

from collections.abc import Iterable, Iterator

from medrules.engine import CONCEPT_STEPS
from medrules.explain.explanation import Explained, SentenceView, Step
from medrules.explain.missing import WhyNot
from medrules.messages import deferred, tr
from medrules.model.results import Mention, modifier_words, slot_words
from medrules.text.excerpts import one_line

_WORDING = {
    "selected": deferred("found {text}"),
    "tagged": deferred("the model found {text} ({detail})"),
    "excluded": deferred("{text} was excluded"),
    "ignored": deferred("{text} was set aside"),
    "misaligned": deferred("{text} is only part of a word here"),
    "overlapped": deferred("{text} lost to {about}"),
    "overruled": deferred("the model did not keep {text}"),
    "join": deferred("joined {text} on the {detail}"),
    "take": deferred("took in {text} on the {detail}"),
    "absorb": deferred("merged with {text} on the {detail}"),
    "stop": deferred("stopped before {text} on the {detail}"),
    "skip": deferred("passed over {text}"),
    "link": deferred("linked by {text}"),
    "barrier": deferred("no cue reaches across {text}"),
    "cue": deferred("cue {text} gives {detail}"),
    "overridden": deferred("at {text}, this lost to rule {detail}"),
    "decided": deferred("so {detail}"),
    "section": deferred("{text} starts section {detail}"),
    "answer": deferred("{text} answers this, and is read with it"),
    "close": deferred("closed a stray space"),
    "cut": deferred("cut the tokens anew at {text}"),
    "aside": deferred("{text} is an aside, and is read apart"),
    "item": deferred("a new item starts at {text}"),
    "bullet": deferred("{text} is a bullet"),
    "define": deferred("{text} defines an abbreviation {detail}"),
    "strip": deferred("set {text} aside to find the concept"),
    "gather": deferred("read {text} together with it"),
    "share": deferred("it shares the head {text}"),
    "omit": deferred("left {text} out, as the whole is a kind of the rest"),
    "keep": deferred("{text} may not be set aside"),
    "read": deferred("read {text} as {detail}"),
    "widen": deferred("widened {text} to {detail}"),
    "respell": deferred("took {text} for a misspelling of {detail}"),
    "equate": deferred("in {text}, {detail}"),
    "overlook": deferred("in {text}, {detail} does not count"),
    "row": deferred("by this row of the table"),
    "refuse": deferred("refused the concept {detail} for {text}"),
    "recode": deferred("the entry for {text} has no code, so it gave way"),
    "concept": deferred("concept from {text} ({detail})"),
    "append": deferred("added the modifier {detail}"),
    "fact": deferred("{text} makes a fact of type {detail}"),
    "slot": deferred("{text} fills {detail}"),
    "set": "{detail}",
    "fact-cue": deferred("cue {text} gives {detail}"),
    "merge": deferred("{text} is merged with an earlier fact"),
    "unless": deferred("no {detail} fact, because of {text}"),
}
_SIDES = {"left": deferred("left"), "right": deferred("right")}
_REASONS = {
    "extracted": deferred("{text} was extracted."),
    "dropped": deferred("{text} was found, and then dropped:"),
    "other-label": deferred("{text} is listed under a label that this profile does not extract:"),
    "removed": deferred("{text} is in a pack, but `remove` in the settings takes it out:"),
    "sentences": deferred("{text} runs over the end of a sentence, and a mention never does."),
    "other-span": deferred("{text} is no term as it stands, and the mentions there have other edges:"),
    "unknown": deferred("No lexicon has {text}, and no match rule finds it."),
}
# Steps that say little by themselves, and whose source is shown only on request.
_MINOR = ("skip", "link")


def explanation_lines(views: Iterable[SentenceView], *, verbose: bool) -> Iterator[str]:
    for view in views:
        yield one_line(view.text)
        tokens = (
            f"{token.text}/{token.pos if verbose else token.pos.partition('-')[0]}" for token in view.tokens
        )
        yield one_line("  " + tr("tokens:") + "  " + " ".join(tokens))
        heads = (phrase.text + (f"→{phrase.head + 1}" if phrase.head >= 0 else "") for phrase in view.phrases)
        yield one_line(
            "  "
            + tr("phrases:")
            + " "
            + " ".join(f"({number}){text}" for number, text in enumerate(heads, 1))
        )
        for step in view.headings:
            yield from _step_lines(step, "  ", source=True)
        for explained in view.mentions:
            yield from _mention_lines(explained, verbose)
        if view.fact_steps:
            yield "\n  " + tr("Facts")
        for fact in view.facts:
            yield one_line(f"    {fact.type} {fact.start}-{fact.end}  {fact.modality}  {slot_words(fact)}")
        for step in view.fact_steps:
            heads_steps = step.kind in ("fact", "unless")
            yield from _step_lines(step, "    " if heads_steps else "      ", source=verbose or heads_steps)
        if view.dropped:
            yield "\n  " + tr("Dropped")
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
        if found.modifiers:
            concept += "  " + tr("modifiers: {words}", words=modifier_words(found))
    return one_line(
        f"「{mention.text}」 {mention.start}-{mention.end}  {mention.label}  {mention.modality}{concept}"
    )


def _step_lines(step: Step, indent: str, *, source: bool) -> Iterator[str]:
    wording = _WORDING[step.kind]
    if step.kind == "section" and not step.detail:
        wording = deferred("{text} ends the section")
    elif step.kind == "decided" and step.rule:
        wording = deferred("so {detail}, by {text}")
    detail = tr(_SIDES[step.detail]) if step.detail in _SIDES else step.detail.replace("=", tr(" is "))
    said = tr(wording, text=f"「{step.text}」", about=f"「{step.about}」", detail=detail)
    place = f"{step.at.path}:{step.at.line}" if step.at else ""
    origin = ", ".join(filter(None, [step.rule and tr("rule {name}", name=step.rule), place]))
    origin = origin or tr("no cue says otherwise") * (step.kind == "decided")
    yield one_line(
        indent + said + (f"  [{origin}]" if origin else "") + f" ({step.layer})" * bool(step.layer)
    )
    if source and step.source:
        yield one_line(f"{indent}    | {step.source}")


def why_not_lines(answer: WhyNot) -> Iterator[str]:
    yield one_line(tr(_REASONS[answer.reason], text=f"「{answer.text}」 ({answer.start}-{answer.end})"))
    for mention in answer.mentions:
        yield f"  {summary(mention)}"
    for step in answer.steps:
        yield from _step_lines(step, "    ", source=True)
    for entry in answer.listed:
        yield one_line(
            "  " + tr("{concept} is {label}", concept=entry.concept, label=entry.label) + f"  [{entry.at}]"
        )
    if answer.reason == "other-label":
        yield "  " + tr("to extract it, add the label to the profile's `labels` in medrules.toml")
    if answer.reason in ("unknown", "other-span"):
        yield one_line("  " + tr("tokens:") + f" {' / '.join(answer.tokens)}")
        yield "  " + tr("nearest entries:") if answer.nearest else "  " + tr("no entry is spelt like it")
        for entry in answer.nearest:
            variant = tr(" (a variant of {concept})", concept=entry.concept) * (
                entry.surface != entry.concept
            )
            yield one_line(f"    {entry.surface}{variant}  [{entry.at}]")
        yield one_line("  " + tr("to add it: {command}", command=f"medrules lexicon add {answer.text}"))
