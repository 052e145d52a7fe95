"""Proposals on a terminal. Users' text only ever goes into `Text`, which reads no markup."""

from collections.abc import Iterable, Iterator

from rich.cells import set_cell_size
from rich.text import Text

from medrules.messages import deferred, language, tr, trn
from medrules.propose.espresso import Round
from medrules.propose.log import Decision
from medrules.propose.model import BriefMention, Effect, Neighbour, Proposal
from medrules.propose.preview import Preview
from medrules.text.display import printable
from medrules.text.tables import table

_HELPS = {
    "fixes": deferred("changes what is found"),
    "improves": deferred("improves mentions that are found"),
    "records": deferred("is extracted already, with no concept"),
}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}
_SHOWN = 3
_AROUND = 16


def line(*parts: str | tuple[str, str]) -> Text:
    """One line from texts, each with a style or not, with nothing in it that a terminal would act on."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((printable(text).replace("\n", " "), style) for text, style in styled))


def listing(proposals: Iterable[Proposal]) -> list[str]:
    rows = [
        (proposal.id, f"{proposal.confidence:.2f}", proposal.helps, proposal.frequency, proposal.change)
        for proposal in proposals
    ]
    return table([("id", "conf", "helps", "count", "proposal"), *rows])


def rounds_table(rounds: Iterable[Round]) -> list[str]:
    names = Round.__struct_fields__
    header = ["round", *(name.replace("_", " ") for name in names[1:])]
    return table([header, *([getattr(figures, name) for name in names] for figures in rounds)])


def history(decisions: Iterable[Decision]) -> list[str]:
    rows = [
        (decision.when, decision.who, decision.verdict, decision.proposal, decision.change)
        for decision in decisions
    ]
    return table([("when", "who", "verdict", "id", "change"), *rows])


def neighbour_line(neighbour: Neighbour) -> Text:
    name = "" if neighbour.surface == neighbour.concept.name else f" = {neighbour.concept.name}"
    code = f" {code}" if (code := neighbour.codes.get("icd10")) else ""
    return line(neighbour.surface + name, (code, "dim"))


def card(proposal: Proposal, preview: Preview) -> Text:
    """The evidence, the diff, and the mentions before and after."""
    evidence = proposal.evidence
    lines = [
        line((str(preview.change), "bold"), (f"  {proposal.id}", "dim")),
        line(
            trn(
                "confidence {confidence:.2f}; {frequency:,} × in {count:,} document; {helps}",
                "confidence {confidence:.2f}; {frequency:,} × in {count:,} documents; {helps}",
                proposal.documents,
                confidence=proposal.confidence,
                frequency=proposal.frequency,
                helps=tr(_HELPS[proposal.helps]),
            )
        ),
    ]
    sentences = (
        line(
            quote.before[-_AROUND:],
            (quote.term, "bold yellow"),
            quote.after[:_AROUND],
            (f"  {quote.document}", "dim"),
        )
        for quote in evidence.sentences[:_SHOWN]
    )
    patterns = (
        line(
            hit.text,
            (
                "  "
                + tr(
                    "{reliability:.2f}, like {seeds}", reliability=hit.reliability, seeds="、".join(hit.seeds)
                ),
                "dim",
            ),
        )
        for hit in evidence.patterns[:_SHOWN]
    )
    lines += _section(tr("why"), [line(evidence.translations.get(language(), evidence.reason)), *patterns])
    lines += _section(tr("text"), sentences)
    if evidence.nearest:
        lines += _section(tr("nearest"), [Text(", ").join(map(neighbour_line, evidence.nearest))])
    if preview.objection:
        lines += _section(tr("refused"), [line((preview.objection, "bold red"))])
    else:
        lines += _section(tr("diff"), _diff(preview.diff))
        lines += _section(tr("effect"), _effect(preview.effect))
    return Text("\n").join(lines)


def _section(title: str, lines: Iterable[Text]) -> Iterator[Text]:
    for number, text in enumerate(lines):
        yield line((set_cell_size("" if number else title, 9), "cyan")) + text


def _diff(diff: str) -> Iterator[Text]:
    _, name, place, *rest = diff.split("\n")
    yield line((name.removeprefix("+++ "), "bold"), " ", (place, "cyan"))
    yield from (line((text, _DIFF_STYLES.get(text[:1], "dim"))) for text in rest)


def _effect(effect: Effect | None) -> Iterator[Text]:
    if effect is None:
        yield line(tr("the sentences of this run are gone; propose again to see the effect"))
        return
    yield line(str(effect))
    for example in effect.examples[: _SHOWN - 1]:
        marks = [*example.before, *example.after]
        start = max(min(mark.start for mark in marks) - _AROUND // 2, 0)
        end = max(mark.end for mark in marks) + _AROUND // 2
        yield line((tr("before "), "red")) + _marked(example.text[:end], start, example.before, "bold red")
        yield line((tr("after  "), "green")) + _marked(example.text[:end], start, example.after, "bold green")


def _marked(text: str, at: int, marks: Iterable[BriefMention], style: str) -> Text:
    """Brackets as well as colour, for terminals and readers that have none."""
    parts: list[str | tuple[str, str]] = []
    for mark in marks:
        parts += [
            text[at : mark.start],
            (f"[{text[mark.start : mark.end]}]", style),
            (f"({mark.summary})", "dim"),
        ]
        at = mark.end
    return line(*parts, text[at:])
