"""A test example from the Try page, as a row of a case file."""

import csv
import io
from collections.abc import Iterator

from msgspec import Struct

from medrules.corpus.rows import header_key
from medrules.corpus.sheets import guard
from medrules.edits import settings
from medrules.edits.change import Change
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.results import DISEASE
from medrules.project.config import Project
from medrules.testing.cases import run_cases
from medrules.testing.outcomes import PASSED, Outcome
from medrules.text.lines import split_lines
from medrules.web.api import changes
from medrules.web.api.notes import ChosenText
from medrules.web.drafts import Draft
from medrules.web.workbench import Visit

PATH = "rules/cases/local.tsv"
_COLUMNS = ("kind", "text", "expected")


class Case(Struct):
    """`occurrence` counts from 1."""

    text: str
    term: str
    value: str
    occurrence: int = 1


def excerpt(visit: Visit, chosen: ChosenText) -> object:
    """The least of the note that gives the chosen words the answer that they have in all of it."""
    chosen.require_valid()
    text, extractor = chosen.text, visit.extractor(visit.saved)
    # An answer in a case file cannot hold a space, and any part of a mention stands for it.
    term = max(text[chosen.start : chosen.end].split() or [""], key=len)
    start = text.index(term, chosen.start)
    wanted = _answer(extractor, text, start, start + len(term))
    for number, (before, after) in enumerate(_excerpts(extractor, text, start, start + len(term))):
        before, after = before.lstrip(), after.rstrip()
        if _answer(extractor, before + term + after, len(before), len(before + term)) == wanted:
            occurrence = (before + term).count(term)
            return {
                "text": before + term + after,
                "term": term,
                "occurrence": occurrence,
                "context": number > 0,
            }
    raise MedrulesError(tr("no part of this note gives the same answer by itself"))


def _answer(extractor: Extractor, text: str, start: int, end: int) -> list[str]:
    near = (mention for mention in extractor(text) if mention.start < end and start < mention.end)
    return [mention.modality for mention in near if mention.label == DISEASE]


def _excerpts(extractor: Extractor, text: str, start: int, end: int) -> Iterator[tuple[str, str]]:
    """What stands before and after a span, from its own sentence up to the whole text."""
    sentences = extractor.sentence_spans(text)
    starts = [first for first, _ in sentences if first <= start][::-1] or [0]
    ends = [last for _, last in sentences if last >= end] or [len(text)]
    before, after = text[starts[0] : start], text[end : ends[0]]
    yield before, after
    # A heading, a list's cue or a definition may stand far above, and the lines between say nothing.
    sources = {
        event.start
        for event in extractor.analyse(text).events
        if event.about and event.about[0] < end
        if start < event.about[1] and event.start < starts[0]
    }
    above = [
        text[first:last].strip() for first, last in sentences if any(first <= at < last for at in sources)
    ]
    yield "\n".join([*above, before.lstrip()]), after
    for reach in (2**power for power in range(len(sentences).bit_length() + 1)):
        first, last = starts[min(reach, len(starts) - 1)], ends[min(reach, len(ends) - 1)]
        yield from ((text[first:start], after), (before, text[end:last]), (text[first:start], text[end:last]))


def add(visit: Visit, case: Case) -> object:
    """The page has shown the sentence for editing, and had it confirmed."""
    if len(case.term.split()) != 1:
        raise MedrulesError(tr("the term of a test has no spaces: give any part of it that has none"))
    change, path, said = Change(visit.project), PATH, []
    text, outcome = _tried(visit.extractor(visit.saved), change, path, case)
    # A file runs under the most basic profile that lists it, which may not answer as this one does.
    home = _home(visit.project, visit.profile, path)
    if home != visit.profile and not (
        home and _tried(Extractor(visit.saved.reload(home)), change, path, case)[1].problem == outcome.problem
    ):
        path = f"rules/cases/{visit.profile}/local.tsv"
        text, outcome = _tried(visit.extractor(visit.saved), change, path, case)
        if not _home(visit.project, visit.profile, path):
            settings.extend(change, ("profiles", visit.profile, "cases"), [path])
        said.append(tr("this test belongs to profile {profile}, and runs with it", profile=visit.profile))
    visit.project.writable(path)
    change.set_text(path, text)
    said.insert(0, tr("added the test {answer} to {path}", answer=outcome.expected, path=path))
    warnings = []
    if outcome.status == PASSED:
        said.append(tr("the rules pass this test"))
    else:
        message = tr("the rules do not pass this test yet: {problem}", problem=outcome.problem)
        warnings.append(Diagnostic("test", message, outcome.at, severity="warning"))
    return changes.offer(visit, Draft(change, "test", case.term.strip(), said, warnings))


def _home(project: Project, profile: str, path: str) -> str:
    """Empty if `profile` would not run the file."""
    basic_first = reversed(project.lineage(profile))
    return next(
        (name for name in basic_first if path in project.files(project.profile(name).cases, (path,))), ""
    )


def _tried(extractor: Extractor, change: Change, path: str, case: Case) -> tuple[str, Outcome]:
    """The file with the case at its end, and what running that gives."""
    old = change.text(path)
    newline = "\r\n" if "\r\n" in old else "\n"
    text = old.rstrip("\r\n") or "\t".join(_COLUMNS)
    # The curator may have moved or added columns.
    headers = ([*map(header_key, row)] for row in csv.reader(split_lines(text), delimiter="\t"))
    header = next((row for row in headers if {"text", "expected"} <= set(row)), None)
    if header is None:
        raise MedrulesError(
            tr(
                "{path} needs a row of headers with tabs between them: {names}",
                path=path,
                names=", ".join(_COLUMNS),
            )
        )
    term = case.term.strip() + f"#{case.occurrence}" * (case.occurrence != 1)
    values = "local", "\\n".join(split_lines(case.text.strip())), f"{term}={case.value}"
    cells = dict(zip(_COLUMNS, map(guard, values), strict=True))
    row = io.StringIO()
    csv.writer(row, delimiter="\t", lineterminator=newline).writerow(cells.get(name, "") for name in header)
    text += newline + row.getvalue()
    *_, outcome = run_cases(extractor, change.project.root / path, path, text)
    if not outcome.actual:
        raise MedrulesError(outcome.problem)
    return text, outcome
