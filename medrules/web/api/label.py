"""The Label page."""

import unicodedata

from msgspec import Struct

from medrules.corpus.source import ReadOptions
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.propose import decisions, journal, queue
from medrules.propose.corrections import propose_corrections
from medrules.study.judged import first_readings
from medrules.study.judgements import Judged, JudgedSpan
from medrules.study.labelling import Step, add_sample, add_step, read_sample, sample_path, sample_paths
from medrules.study.notes import NoteColumns, Notes
from medrules.study.sampling import SIZES, sample_notes
from medrules.study.validation import validate
from medrules.web.api.state import Nothing
from medrules.web.workbench import Visit


class Drawing(Struct):
    size: int = 100
    seed: int = 0
    by_type: bool = False


class Named(Struct):
    sample: str


class Place(Named):
    """Unit 0 stands for the first note that the reader has not confirmed."""

    who: str
    blind: bool = False
    unit: int = 0


class Marks(Place, kw_only=True):
    """`steps` is as the note came with it."""

    spans: list[JudgedSpan]
    done: bool
    steps: int


def samples(visit: Visit, _: Nothing) -> object:
    listed = []
    for name, path in sample_paths(visit.project).items():
        sample = read_sample(path)
        readers = [
            {"who": who, "done": len(sample.done(who)), "blind": sample.is_blind(who)}
            for who in sample.readers
        ]
        where = path.relative_to(visit.project.root).as_posix()
        listed.append(
            {
                "name": name,
                "path": where,
                "drawn": sample.drawn,
                "notes": len(sample.notes),
                "readers": readers,
            }
        )
    return {"samples": listed, "who": visit.workbench.reviewer or decisions.reviewer()}


def draw(visit: Visit, asked: Drawing) -> str:
    visit.project.require_writable()
    if not visit.workbench.documents:
        raise MedrulesError(tr("load some notes first"))
    if not SIZES[0] <= asked.size <= SIZES[1]:
        raise MedrulesError(tr("draw from {least} to {most:,} notes", least=SIZES[0], most=SIZES[1]))
    # A sample of notes needs no dates, and faults in them are for the Patients page to show.
    notes = Notes(
        [],
        ReadOptions(),
        NoteColumns(),
        Extractor(visit.saved),
        report=lambda _: None,
        needs_patients=False,
        loaded=visit.workbench.documents,
    )
    drawn, _ = sample_notes(notes, asked.size, asked.seed, by_type=asked.by_type)
    return add_sample(visit.project, drawn).stem


def note(visit: Visit, place: Place) -> object:
    """A blind reader is sent no marks but their own."""
    sample, who = read_sample(sample_path(visit.project, place.sample)), _name(place.who)
    done, blind = sample.done(who), sample.is_blind(who, place.blind)
    unit = place.unit or min(sample.notes.keys() - done, default=1)
    drawn, steps = sample.note(unit), sample.steps(who, unit)
    return {
        "unit": unit,
        "type": drawn.type,
        "text": drawn.text,
        "spans": steps[-1].spans if steps else [] if blind else drawn.spans,
        "steps": len(steps),
        "saved": steps[-1].when if steps else None,
        "blind": blind,
        "done": done,
        "notes": len(sample.notes),
    }


def save(visit: Visit, marks: Marks) -> object:
    step = Step(marks.unit, _name(marks.who), marks.blind, marks.done, marks.spans)
    add_step(visit.project, sample_path(visit.project, marks.sample), step, marks.steps)
    return note(visit, marks)


def score(visit: Visit, named: Named) -> object:
    [validation] = validate(_readings(visit, named), Extractor(visit.saved))
    validation.errors = []
    return validation


def propose(visit: Visit, named: Named) -> int:
    visit.project.require_writable()
    journal.finish(visit.project)
    result = propose_corrections(Extractor(visit.saved), first_readings(_readings(visit, named)))
    queue.enqueue(visit.project, result.proposals, result.corpus)
    return len(result.proposals)


def _readings(visit: Visit, named: Named) -> list[Judged]:
    if readings := list(read_sample(sample_path(visit.project, named.sample)).readings()):
        return [*readings]
    raise MedrulesError(tr("no note of this sample has been confirmed yet"))


def _name(written: str) -> str:
    """A space typed with the IME on must not make a second reader."""
    name = " ".join(unicodedata.normalize("NFKC", written).split())
    if not name or not name.isprintable():
        raise MedrulesError(tr("give your name, which is saved with each step"))
    return name
