"""The decision log: one JSON line for each decision, only ever added to. It holds terms and no sentences."""

from collections.abc import Iterable
from typing import Final, Literal

import msgspec
from msgspec import Struct

from medrules.files.atomic import write_atomically
from medrules.files.encoding import decode
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.project.config import Project
from medrules.propose.model import TermChange
from medrules.text.lines import split_lines

LOG: Final = "review/decisions.jsonl"
FORMAT: Final = 1
# Lines that two branches both added are all kept, which is right for a log.
_ATTRIBUTES = b"decisions.jsonl merge=union\n"


class Decision(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`proposed` is the term as it was offered, if the reviewer edited it. `undoes` is a decision's `id`."""

    format: int
    when: str
    who: str
    verdict: Literal["accept", "reject", "undo"]
    change: TermChange
    proposed: str = ""
    proposal: str
    id: str
    undoes: str = ""


class Versioned(Struct):
    format: int


def read_log(project: Project) -> list[Decision]:
    path = project.root / LOG
    lines = split_lines(decode(path.read_bytes(), LOG)) if path.exists() else []
    decisions = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if (version := msgspec.json.decode(line, type=Versioned).format) == FORMAT:
                decisions.append(msgspec.json.decode(line, type=Decision))
                continue
            message, hint = (
                tr("this decision is in format {version}, not {format}", version=version, format=FORMAT),
                tr("upgrade medrules"),
            )
        except msgspec.DecodeError as error:
            message, hint = (
                tr("this is not a decision: {error}", error=error),
                tr("after a merge, keep the lines of both sides"),
            )
        raise MedrulesError(
            tr("cannot read {path}", path=LOG), [Diagnostic("log", message, Location(LOG, number), hint)]
        )
    return decisions


def standing(decisions: list[Decision]) -> dict[str, Decision]:
    """By proposal, the last decision that has not been undone, in the order in which they were made."""
    undone = {decision.undoes for decision in decisions}
    found: dict[str, Decision] = {}
    for decision in decisions:
        if decision.verdict != "undo" and decision.id not in undone:
            found.pop(decision.proposal, None)
            found[decision.proposal] = decision
    return found


def append(project: Project, decisions: Iterable[Decision]) -> None:
    """Hold the project's lock. The file is replaced as a whole, so a crash cannot leave half a line."""
    path = project.writable(LOG)
    if not path.exists() and not path.with_name(".gitattributes").exists():
        write_atomically(project.writable(path.with_name(".gitattributes")), _ATTRIBUTES)
    text = decode(path.read_bytes(), LOG) if path.exists() else ""
    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        text += newline
    lines = (
        msgspec.json.format(msgspec.json.encode(decision), indent=0).decode() + newline
        for decision in decisions
    )
    write_atomically(path, (text + "".join(lines)).encode())
