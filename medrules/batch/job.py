"""The work on one batch of records: from documents to the bytes of the output."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from medrules.batch.spec import Spec
from medrules.corpus.sheets import visible
from medrules.corpus.source import Item, Record
from medrules.corpus.writing import Context, Format, Result, load_format
from medrules.engine import CHARACTERS_AT_ONCE
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError

# A fraction of a second's work. It is a little under what `Extractor.pipe` takes, which then takes it whole.
_BATCH_CHARACTERS = CHARACTERS_AT_ONCE - 10_000
_BATCH_ITEMS = 4000
_PIECES = 4


class Tally(Struct, frozen=True):
    """`items` counts all that the readers yielded, which is what a resumed run skips.

    In a run that writes a table of one type of fact, `facts` counts only those.
    """

    items: int = 0
    documents: int = 0
    failed: int = 0
    mentions: int = 0
    characters: int = 0
    facts: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__struct_fields__))


class Done(Struct, frozen=True):
    data: bytes
    problems: list[Diagnostic]
    tally: Tally


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """The first batch is one item, so that the first result does not wait for others."""
    batch: list[Item] = []
    room = 0
    for item in items:
        batch.append(item)
        room -= len(item.document.text) if isinstance(item, Record) else 0
        if room <= 0 or len(batch) == _BATCH_ITEMS:
            yield batch
            batch, room = [], _BATCH_CHARACTERS
    if batch:
        yield batch


def tapered(tasks: Iterator[list[Item]], workers: int) -> Iterator[list[Item]]:
    """The same items, with the last batches cut small so that the workers finish together."""
    yield from islice(tasks, 1)
    held = deque(islice(tasks, workers))
    for batch in tasks:
        held.append(batch)
        yield held.popleft()
    for batch in held:
        size = len(batch) // _PIECES + 1
        yield from (batch[at : at + size] for at in range(0, len(batch), size))


@dataclass(frozen=True)
class Job:
    """Sent once to each worker, which calls it for the function that does a batch."""

    spec: Spec
    format: str
    context: Context

    def __call__(self) -> Callable[[list[Item]], Done]:
        extract, form = self.spec.build(), load_format(self.format)
        sentences = extract.sentence_spans if form.needs_sentences else lambda _: []

        def attempt(batch: list[Item]) -> Done:
            documents = [item.document for item in batch if isinstance(item, Record)]
            texts = [document.text for document in documents]
            parts, mentions, facts = [], 0, 0
            # Each result is written while it is still in the processor's cache.
            for document, found in zip(documents, extract.results(texts), strict=True):
                result = Result(document, found.mentions, sentences(document.text), found.facts)
                parts.append(form.render(result, self.context))
                mentions += len(result.mentions)
                facts += sum(self.context.fact_table in ("", fact.type) for fact in result.facts)
            problems = list(_problems(batch, form))
            failed = sum(problem.severity == "error" for problem in problems)
            characters = sum(len(text) for text in texts if not text.isspace())
            tally = Tally(len(batch), len(parts), failed, mentions, characters, facts)
            return Done(form.separator.join(parts), problems, tally)

        def work(batch: list[Item]) -> Done:
            try:
                return attempt(batch)
            except MedrulesError:
                raise
            except Exception as error:
                # Its message or traceback could quote the note.
                message = tr("extraction failed: {name}", name=type(error).__name__)
            if len(batch) == 1:
                return Done(b"", [Diagnostic("failed", message, batch[0].at)], Tally(items=1, failed=1))
            each = [work([item]) for item in batch]
            return Done(
                form.separator.join(done.data for done in each if done.tally.documents),
                [problem for done in each for problem in done.problems],
                sum((done.tally for done in each), Tally()),
            )

        return work


def _problems(batch: list[Item], form: Format) -> Iterator[Diagnostic]:
    for item in batch:
        if not isinstance(item, Record):
            yield item
        elif form.is_xml and visible(item.document.text) != item.document.text:
            message = tr("XML cannot hold this record's control characters, so symbols stand in for them")
            yield Diagnostic("control-characters", message, item.at, severity="warning")
