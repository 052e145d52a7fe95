"""Labelled text, from MedTxt XML, NTCIR-10 markup, brat, IOB, Label Studio or medrules' own JSONL."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath

import msgspec

from medrules.corpus.labels import MEDTXT_TAGS, NTCIR_OTHER_TAGS, OTHER_TAGS
from medrules.corpus.reading import Paths, read_records
from medrules.corpus.source import Item, ReadOptions, Record
from medrules.messages import advice, tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.documents import Document
from medrules.model.results import DISEASE

Warn = Callable[[Diagnostic], None]
_MOST_LISTED = 20


def read_gold(paths: Paths, options: ReadOptions | None = None, warn: Warn | None = None) -> list[Document]:
    """Documents whose `gold` is never None. A bad record raises: a score on part of a corpus misleads."""
    items = read_records(paths, replace(options or ReadOptions(), gold=True))
    return [record.document for record in gold_records(items, warn)]


def gold_records(items: Iterable[Item], warn: Warn | None = None) -> list[Record]:
    """The same, from what a reader gave."""
    records: list[Record] = []
    problems: list[Diagnostic] = []
    unlabelled: set[str] = set()
    for item in items:
        if isinstance(item, Diagnostic):
            if item.severity == "error":
                problems.append(item)
            elif warn:
                warn(item)
        elif item.document.gold is not None:
            records.append(item)
        elif item.at.path not in unlabelled:
            unlabelled.add(item.at.path)
            hint = tr(
                "gold is MedTxt XML, NTCIR-10 markup, brat, IOB, Label Studio JSON, or JSONL with mentions"
            )
            problems.append(Diagnostic("no-labels", tr("this text has no labels"), item.at, hint))
    if problems:
        raise MedrulesError(tr("cannot read the labelled text"), problems)
    if not records:
        raise MedrulesError(tr("the labelled text holds no documents"))
    return _with_conventions(records)


def _with_conventions(records: list[Record]) -> list[Record]:
    """Formats other than XML leave things unsaid that show only in all the files of one type together."""
    kinds: dict[str, set[tuple[str, str | None]]] = {}
    for record in records:
        if record.layout is None:
            used = kinds.setdefault(PurePath(record.at.path).suffix, set())
            used.update((span.label, span.modality) for span in record.document.gold or ())
    meanings = {suffix: _meanings(used) for suffix, used in kinds.items()}

    def completed(record: Record) -> Record:
        meaning = meanings[PurePath(record.at.path).suffix]
        spans = []
        for span in record.document.gold or ():
            label, modality = meaning[span.label, span.modality]
            spans.append(msgspec.structs.replace(span, label=label, modality=modality))
        document = msgspec.structs.replace(record.document, gold=tuple(span for span in spans if span.label))
        return msgspec.structs.replace(record, document=document)

    return [completed(record) if record.layout is None else record for record in records]


def _meanings(used: set[tuple[str, str | None]]) -> dict[tuple[str, str | None], tuple[str, str | None]]:
    labels = {label.lower() for label, _ in used}
    # `c` is a complaint in NTCIR-10, whose `a` is an age. Beside MedTxt's `d` it is a change.
    is_ntcir = "c" in labels and DISEASE not in labels
    renamed = {"c": DISEASE, **dict.fromkeys([*NTCIR_OTHER_TAGS, "anatomy"], "")} if is_ntcir else {}
    # Where only exceptions are marked, the rest is positive.
    unmarked_is_positive = {label for label, modality in used if modality or is_ntcir}
    unmarked_is_positive -= {label for label, modality in used if modality == "positive"}
    return {
        (label, modality): (
            renamed.get(label.lower(), label),
            modality or ("positive" if label in unmarked_is_positive else None),
        )
        for label, modality in used
    }


def check_labels(
    documents: Sequence[Document], path: str, known: Collection[str], needed: Collection[str] = ()
) -> list[Diagnostic]:
    """Warns of labels that are not `known`. Raises if there are some, and none of those `needed`."""
    counts = Counter(span.label for document in documents for span in document.gold or ())
    if not counts:
        return [Diagnostic("no-labels", tr("nothing in the gold is labelled"), Location(path), "", "warning")]
    unknown = [label for label, _ in counts.most_common() if label not in {*known, *MEDTXT_TAGS, *OTHER_TAGS}]
    if not unknown:
        return []
    listed = ", ".join(f"{label[:40]} ({counts[label]:,})" for label in unknown[:_MOST_LISTED])
    message = tr(
        "the gold has labels that are not known: {labels}",
        labels=listed + ", …" * (len(unknown) > _MOST_LISTED),
    )
    hint = advice(
        "pass {option} {unknown}=LABEL, with a label such as {known}, or none to drop it",
        "--map-label",
        unknown=unknown[0][:40],
        known=DISEASE,
    )
    if needed and counts.keys().isdisjoint(needed):
        problem = Diagnostic("unknown-labels", message, Location(path), hint)
        raise MedrulesError(
            tr("nothing in the gold is labelled {needed}", needed=tr(" or ").join(needed)), [problem]
        )
    return [Diagnostic("unknown-labels", message, Location(path), hint, "warning")]
