"""Labelled text, from MedTxt XML, NTCIR-10 markup, brat, IOB or medrules' own JSONL."""

from collections.abc import Iterable
from dataclasses import replace

from medrules.corpus.reading import Paths, read_records
from medrules.corpus.source import Item, ReadOptions, Record
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.documents import Document


def read_gold(paths: Paths, options: ReadOptions | None = None) -> list[Document]:
    """Documents whose `gold` is never None. A bad record raises: a score on part of a corpus misleads."""
    return gold_documents(read_records(paths, replace(options or ReadOptions(), gold=True)))


def gold_documents(items: Iterable[Item]) -> list[Document]:
    """The same, from what a reader gave."""
    documents: list[Document] = []
    problems: list[Diagnostic] = []
    unlabelled: set[str] = set()
    for item in items:
        if not isinstance(item, Record):
            problems += [item] * (item.severity == "error")
        elif item.document.gold is not None:
            documents.append(item.document)
        elif item.at.path not in unlabelled:
            unlabelled.add(item.at.path)
            hint = "gold is MedTxt XML, NTCIR-10 markup, brat, IOB, or JSONL with text and mentions"
            problems.append(Diagnostic("no-labels", "this text has no labels", item.at, hint))
    if problems:
        raise MedrulesError("cannot read the labelled text", problems)
    if not documents:
        raise MedrulesError("the labelled text holds no documents")
    return documents
