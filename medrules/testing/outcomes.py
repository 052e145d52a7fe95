"""What running an example or a case gives."""

from msgspec import Struct

from medrules.messages import tr
from medrules.model.diagnostics import Location

PASSED, FAILED, KNOWN = "passed", "failed", "known"


class Outcome(Struct, frozen=True):
    """`name` is the rule, or the case's kind. `problem` is empty when it passed."""

    status: str
    at: Location
    name: str
    text: str
    expected: str
    actual: str
    problem: str


def outcome(
    at: Location, name: str, text: str, expected: str, actual: str, problem: str, known: bool
) -> Outcome:
    if known and not problem:
        # A mark that stayed would hide the next regression.
        return Outcome(
            FAILED, at, name, text, expected, actual, tr("this passes now; remove its `fails` mark")
        )
    return Outcome(
        PASSED if not problem else KNOWN if known else FAILED, at, name, text, expected, actual, problem
    )
