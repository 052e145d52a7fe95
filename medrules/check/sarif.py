"""Findings as SARIF 2.1.0, for code-scanning pages and editors."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from medrules.check.lint import Lint
from medrules.check.lints import LINTS
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Fix, Location
from medrules.model.version import VERSION

_ROOT = "SRCROOT"


def as_sarif(findings: Sequence[Diagnostic], root: Path) -> dict[str, Any]:
    """Paths start at the top of the git repository, if there is one: GitHub resolves them from there."""
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    prefix = root.relative_to(top).as_posix()
    run = {
        "tool": {
            "driver": {"name": "medrules", "version": VERSION, "rules": list(map(_rule, LINTS.values()))}
        },
        "originalUriBaseIds": {_ROOT: {"uri": top.as_uri().rstrip("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, prefix) for finding in findings],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(lint: Lint) -> dict[str, Any]:
    return {
        "id": lint.code,
        "name": lint.name,
        "shortDescription": {"text": lint.name},
        "fullDescription": _message(tr(lint.about)),
        "defaultConfiguration": {"level": lint.severity},
    }


def _result(finding: Diagnostic, prefix: str) -> dict[str, Any]:
    lines = [finding.message]
    if witness := finding.witness:
        lines += [tr("witness: {text}", text=witness.text), *witness.answers()]
    lines += [tr("Hint: {hint}", hint=finding.hint)] * bool(finding.hint)
    result = {
        "ruleId": LINTS[finding.name].code,
        "ruleIndex": list(LINTS).index(finding.name),
        "level": finding.severity,
        "message": _message("\n".join(lines)),
        "locations": [_location(finding.at, prefix)],
        "relatedLocations": [
            {"id": number, **_location(at, prefix)} for number, at in enumerate(finding.related)
        ],
    }
    return result | ({"fixes": [_fix(finding.fix, prefix)]} if finding.fix else {})


def _message(text: str) -> dict[str, str]:
    # In SARIF, [a](b) is a link and {0} a placeholder.
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]\\]", r"\\\g<0>", text))}


def _file(at: Location, prefix: str) -> dict[str, str]:
    return {"uri": quote(posixpath.normpath(f"{prefix}/{at.path}")), "uriBaseId": _ROOT}


def _location(at: Location, prefix: str) -> dict[str, Any]:
    region = {"startLine": at.line or 1} | ({"startColumn": at.column} if at.column else {})
    return {"physicalLocation": {"artifactLocation": _file(at, prefix), "region": region}}


def _fix(fix: Fix, prefix: str) -> dict[str, Any]:
    region = {
        "startLine": fix.at.line,
        "startColumn": fix.at.column,
        "endColumn": fix.at.column + len(fix.old),
    }
    replacement = {"deletedRegion": region, "insertedContent": {"text": fix.new}}
    return {"artifactChanges": [{"artifactLocation": _file(fix.at, prefix), "replacements": [replacement]}]}
