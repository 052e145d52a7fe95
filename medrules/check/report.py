"""Findings as text and as JSON."""

from collections import Counter
from collections.abc import Sequence
from textwrap import fill
from typing import Any, get_args

import msgspec

from medrules.check.lint import ExampleProject, Lint
from medrules.check.lints import LINTS
from medrules.messages import advice, joined, tr, trn
from medrules.model.diagnostics import Diagnostic, Location, Severity, severity_name
from medrules.text.display import render_diagnostic

FORMAT = 1
_WIDTH = 110


def text_lines(findings: Sequence[Diagnostic]) -> list[str]:
    return [render_diagnostic(finding, f"{LINTS[finding.name].code} {finding.name}") for finding in findings]


def counts(findings: Sequence[Diagnostic]) -> dict[str, int]:
    found = Counter(finding.severity for finding in findings)
    return {severity: found[severity] for severity in get_args(Severity)}


def summary(findings: Sequence[Diagnostic]) -> str:
    found = Counter(finding.severity for finding in findings)
    parts = [
        trn("{count:,} {severity}", "{count:,} {severity}s", found[kind], severity=severity_name(kind))
        for kind in get_args(Severity)
        if found[kind]
    ]
    total = tr(", ").join(parts) or tr("no findings")
    fixable = sum(finding.fix is not None for finding in findings)
    return joined(total, advice("{option} mends {count:,}", "--fix", count=fixable) if fixable else "")


def as_json(findings: Sequence[Diagnostic], profile: str) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "profile": profile,
        "counts": counts(findings),
        "findings": list(map(_finding, findings)),
    }


def _finding(finding: Diagnostic) -> dict[str, Any]:
    witness, fix = finding.witness, finding.fix
    return {
        "code": LINTS[finding.name].code,
        "name": finding.name,
        "severity": finding.severity,
        "message": finding.message,
        **_place(finding.at),
        "hint": finding.hint,
        "related": list(map(_place, finding.related)),
        "witness": witness
        and msgspec.structs.asdict(witness) | {"winner": witness.winner and _place(witness.winner)},
        "fix": fix and {**_place(fix.at), "old": fix.old, "new": fix.new},
    }


def _place(at: Location) -> dict[str, Any]:
    return msgspec.structs.asdict(at)


def describe(lint: Lint) -> str:
    """A lint's entry in the reference, as Markdown."""
    about = tr(
        "{severity}. {about}", severity=severity_name(lint.severity).capitalize(), about=tr(lint.about)
    )
    about += f" `--fix`: {tr(lint.fixes)}" if lint.fixes else ""
    parts = [
        f"## {lint.code} {lint.name}",
        fill(about, _WIDTH, break_long_words=False, break_on_hyphens=False),
    ]
    for title, files in ((tr("Bad"), lint.bad), (tr("Good"), lint.good)):
        parts += [f"{title}:", *_example(files)]
    return "\n\n".join(parts) + "\n"


def _example(files: ExampleProject) -> list[str]:
    blocks = [("rules", files.rules), ("yaml", files.lexicon), ("toml", files.settings)]
    if files.other:
        path, text = files.other
        blocks.append((path.rpartition(".")[2], f"# {path}\n{text}"))
    shown = [f"```{language}\n{text}```" for language, text in blocks if text]
    return shown + [tr("with the corpus `{corpus}`", corpus=files.corpus)] * bool(files.corpus)
