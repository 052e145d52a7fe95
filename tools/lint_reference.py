"""Write docs/reference/lints.md from the lints' own descriptions and examples."""

from pathlib import Path

from medrules.check.lints import LINTS
from medrules.check.report import describe

_HEAD = """\
# Lints

What [`medrules check`](../how-to/check.md) reports. `medrules check --explain MR101` prints one entry.
Codes and names
never change. Errors from MR001 to MR099 keep a profile from running, and cannot be silenced. The examples are
tested in a project whose only term is 肺炎. `tools/lint_reference.py` writes this page.

| Code | Name | Severity | `--fix` |
|---|---|---|---|
"""


def page() -> str:
    rows = (
        f"| {lint.code} | [{lint.name}](#{lint.code.lower()}-{lint.name}) | {lint.severity} "
        f"| {'yes' * bool(lint.fixes)} |\n"
        for lint in LINTS.values()
    )
    return "\n".join([_HEAD + "".join(rows), *map(describe, LINTS.values())])


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/reference/lints.md").write_text(page(), encoding="utf-8", newline="\n")
