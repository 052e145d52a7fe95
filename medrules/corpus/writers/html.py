"""A report in one HTML file: counts by concept and modality, then every document with its mentions marked."""

import base64
import hashlib
import html
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import IO, NamedTuple

import msgspec

from medrules.corpus.writing import Context, Format, Result, kept, pieces
from medrules.model.results import DISEASE, MODALITIES, Mention, modifier_words, slot_words
from medrules.text.display import printable


class _Subject(NamedTuple):
    """What a row of the table counts: a concept, or else the mentions that share a text."""

    label: str
    name: str
    concept_id: str
    icd10: str

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self[:3]).encode()).hexdigest()[:10]


def _escape(text: str) -> str:
    return html.escape(printable(text.replace("\r\n", "\n").replace("\r", "\n")))


def _subject(mention: Mention) -> _Subject:
    if concept := mention.concept:
        return _Subject(mention.label, concept.name, concept.id, concept.codes.get("icd10", ""))
    return _Subject(mention.label, mention.text, "", "")


def _mark(mention: Mention) -> str:
    subject, axes = _subject(mention), mention.attributes
    details = {
        "concept": mention.concept and f"{subject.name} {subject.icd10} ({mention.concept.match} match)",
        "modifiers": mention.concept and modifier_words(mention.concept),
        "reading": f"{axes.certainty}, {axes.subject}, {axes.time}",
        "section": mention.section,
        "cues": ", ".join(cue.text for cue in mention.cues),
        "rules": ", ".join(mention.rules),
    }
    title = _escape("\n".join(f"{name}: {value}" for name, value in details.items() if value))
    tag, style = mention.modality, mention.modality
    chosen_by = f'data-key="{subject.key}"'
    if mention.label == DISEASE:
        chosen_by += f' data-modality="{mention.modality}"'
    else:
        tag, style = (mention.label, "entity") if tag == "positive" else (f"{mention.label} {tag}", style)
    return (
        f'<mark class="{style}" {chosen_by} '
        f'data-tag="{_escape(tag)}" title="{title}">{_escape(mention.text)}</mark>'
    )


def _fact_list(result: Result) -> str:
    items = "".join(
        f'<li title="{_escape(fact.rule)}"><b>{_escape(fact.type)}</b> {_escape(slot_words(fact))} '
        f"<small>{fact.modality}</small></li>"
        for fact in result.facts
    )
    return f'<ul class="facts" lang="ja">{items}</ul>' if items else ""


def _render(result: Result, context: Context) -> bytes:
    document = result.document
    fields = "".join(
        f" <span>{_escape(f'{key}: {value}')}</span>" for key, value in kept(document, context).items()
    )
    body = "".join(_mark(it) if it else _escape(text) for text, it in pieces(document.text, result.mentions))
    article = f'<article><h3>{_escape(document.id)}{fields}</h3><p lang="ja">{body.strip()}</p>'
    article += f"{_fact_list(result)}</article>\n"
    return msgspec.json.encode([article, [(_subject(it), it.modality) for it in result.mentions]]) + b"\n"


def _finish(spooled: IO[bytes], out: IO[bytes], context: Context) -> None:
    decode = msgspec.json.Decoder(tuple[str, list[tuple[_Subject, str]]]).decode
    counts: defaultdict[_Subject, Counter[str]] = defaultdict(Counter)
    documents = 0
    for _, found in map(decode, spooled):
        documents += 1
        for subject, modality in found:
            counts[subject][modality] += 1
        for subject in {subject for subject, _ in found}:
            counts[subject]["documents"] += 1
    style, script = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("css", "js")
    )
    out.write(_top(style, script, context, documents, counts).encode())
    spooled.seek(0)
    out.writelines(article.encode() for article, _ in map(decode, spooled))
    out.write(f"</section></main><script>{script}</script></body></html>\n".encode())


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _top(
    style: str, script: str, context: Context, documents: int, counts: dict[_Subject, Counter[str]]
) -> str:
    # Sites, times and the like are nearly all positive, and would swamp the findings.
    findings = [own for subject, own in counts.items() if subject.label == DISEASE]
    totals = {name: sum(own[name] for own in findings) for name in MODALITIES}
    policy = f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}"
    tiles = "".join(
        f'<button class="tile {name}" data-modality="{name}" aria-pressed="false">'
        f"<b>{count:,}</b> {name}</button>"
        for name, count in totals.items()
    )
    heads = "".join(f'<th class="number">{name}</th>' for name in (*MODALITIES, "total", "documents"))
    provenance = "<br>".join(_escape(f"{name}: {value}") for name, value in context.provenance)
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>medrules report</title><style>{style}</style></head>
<body><main><h1>medrules report</h1>
<p class="about">Documents: {documents:,} · Complaints and diagnoses: {sum(totals.values()):,} ·
Profile: {_escape(context.profile)} · Ruleset: {context.ruleset}</p>
<details class="about"><summary>Provenance</summary>{provenance}</details>
<div class="tiles">{tiles}</div>
<h2>Concepts</h2><p class="about">Choose a concept or a modality to see only its documents.
Point at a mention to see its rules and cues.</p>
<div class="counts"><table><thead><tr><th>concept</th><th>label</th><th>ICD-10</th>{heads}</tr></thead>
<tbody>{"".join(_rows(counts))}</tbody></table></div>
<div class="bar"><h2>Documents</h2><span id="status" role="status"></span>
<button id="clear" hidden>Show all</button>
<input id="search" type="search" placeholder="Search ids and text" aria-label="Search ids and text"></div>
<section id="documents">
"""


def _rows(counts: dict[_Subject, Counter[str]]) -> Iterator[str]:
    def total(subject: _Subject) -> int:
        return counts[subject].total() - counts[subject]["documents"]

    for subject in sorted(counts, key=lambda it: (it.label != DISEASE, -total(it), it)):
        own = counts[subject]
        label, name, _, icd10 = map(_escape, subject)
        button = f'<button lang="ja" data-key="{subject.key}" aria-pressed="false">{name}</button>'
        unknown = "" if subject.concept_id else " <small>no concept</small>"
        numbers = _numbers([*(own[modality] for modality in MODALITIES), total(subject), own["documents"]])
        yield f"<tr><td>{button}{unknown}</td><td>{label}</td><td>{icd10}</td>{numbers}</tr>\n"


def _numbers(values: Iterable[int]) -> str:
    return "".join(f'<td class="number{" zero" * (not value)}">{value:,}</td>' for value in values)


FORMAT = Format(_render, finish=_finish)
