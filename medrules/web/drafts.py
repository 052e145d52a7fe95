"""Changes that wait while a curator looks at them. What is saved is exactly what was shown."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from medrules.edits import history
from medrules.edits.change import Change
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError

# A draft holds whole files, and one that was cancelled is never asked for again.
_KEPT = 4


@dataclass(frozen=True)
class Draft:
    """`said` is what the change does, in sentences. `write`, if given, takes the place of committing it."""

    change: Change
    action: history.Action
    subject: str
    said: Sequence[str]
    warnings: Sequence[Diagnostic] = ()
    write: Callable[[], history.Entry | None] | None = None


class Drafts:
    def __init__(self) -> None:
        self._held: dict[str, Draft] = {}

    def hold(self, draft: Draft) -> str:
        id_ = secrets.token_hex(8)
        self._held = dict([*self._held.items(), (id_, draft)][-_KEPT:])
        return id_

    def get(self, id_: str) -> Draft:
        if (draft := self._held.get(id_)) is None:
            raise MedrulesError(tr("this change is saved already, or has waited too long: make it again"))
        return draft

    def drop(self, id_: str) -> None:
        self._held.pop(id_, None)
