"""What can be typed at a place in a rule file, a lexicon or a case file."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from medrules.check.lints import LINTS
from medrules.dsl import clauses, fact_clauses
from medrules.dsl.fact_types import fact_types
from medrules.dsl.keywords import expected_after
from medrules.editing.draft import Draft, TextRange
from medrules.editing.lines import Lines
from medrules.editing.statements import Role, Statement, read_statements, roles_after
from medrules.lexicon.model import PREFIX, SUFFIX
from medrules.lexicon.reader import CONCEPT_KEYS, TOP_KEYS
from medrules.messages import tr
from medrules.model.results import AXES, AXIS_OF, MODALITIES
from medrules.project.sources import Sources
from medrules.testing.cases import ANSWERS
from medrules.text.tokens import known_forms, known_parts_of_speech

_TYPED = re.compile(r"[@＠]?[\w-]*\Z")
_REST = re.compile(r"[\w-]*")
_ALLOW = re.compile(r"#\s*allow(-file)?\s*[:：][\w\s,，、-]*\Z")
_OPEN_MARK = re.compile(r"\]\([^()]*\Z")
# Stands for the word being typed, so that a line with nothing on it yet is a statement too.
_CURSOR = "x"
_WORDS_SHOWN = 8


class Completion(NamedTuple):
    """`kind` is a role, or else keyword or key. `detail` is a few words to show beside it."""

    text: str
    kind: str
    detail: str = ""


class Completions(NamedTuple):
    """Each of the `items` would replace the word at `where`. The editor narrows them by what is typed."""

    where: TextRange
    items: list[Completion]


def complete(draft: Draft, path: str, offset: int) -> Completions:
    text = draft.text(path)
    lines = Lines(text)
    number, column = lines.position(offset)
    line = lines.line(number)
    typed, rest = _TYPED.search(line[:column]), _REST.match(line, column)
    assert typed and rest
    where = TextRange(path, offset - len(typed[0]), offset + len(rest[0]))
    above, lead = text[: lines.offset(number)], line[: typed.start()]
    items: Iterable[Completion] = ()
    if _ALLOW.search(lead):
        items = (Completion(name, "lint", tr(lint.about)) for name, lint in LINTS.items() if lint.find)
    elif (kind := draft.kind(path)) == "rules":
        items = _in_rules(draft.sources(path), above + lead, typed[0].startswith(("@", "＠")))
    elif kind == "lexicon":
        items = _in_lexicon(draft.sources(path), above, lead)
    elif kind == "cases":
        items = _in_cases(draft.sources(path), above, lead)
    return Completions(where, list({item.text: item for item in items}.values()))


def _in_rules(sources: Sources, before: str, is_reference: bool) -> Iterator[Completion]:
    statement = next(reversed(read_statements(before + _CURSOR)), None)
    if not (statement and statement.within and statement.tokens[-1] == (_CURSOR, len(before))):
        return
    words = [token.text for token in statement.tokens[:-1]]
    if words[:1] in (["example"], ["counterexample"]) and _OPEN_MARK.search(
        before[statement.tokens[0].end :]
    ):
        yield from (item for role in ("value", "label") for item in _names(sources, role, statement))
        return
    source = before[statement.tokens[0].start :].replace("\r", "\n")
    expected = expected_after(source, statement.within)
    if "NAME" in expected.terminals and not is_reference:
        for role in roles_after(words, statement.within):
            yield from _names(sources, role, statement)
    if "SLOT" in expected.terminals and statement.within in ("fact", "top") and not is_reference:
        yield from (slot._replace(text=f"{slot.text}:") for slot in _names(sources, "slot", statement))
    if not is_reference:
        yield from (Completion(word, "keyword") for word in sorted(expected.keywords))
    if "REF" in expected.terminals:
        yield from (item._replace(text=f"@{item.text}") for item in _names(sources, "list", statement))
        yield from (Completion(f"@{name}", "pattern") for name in sources.patterns)
        yield from (Completion(f"@{label}", "label") for label in sources.project.config.labels)


def _names(sources: Sources, role: Role, statement: Statement) -> list[Completion]:
    if role == "list":
        return _lists(sources)
    if role in ("rule", "template", "section"):
        # A new rule that takes the name of a pack's overrides it.
        kind = statement.tokens[0].text if role == "rule" else role
        rules = (rule for rule in sources.rules if rule.kind == kind)
        return [
            Completion(rule.name, role, rule.description)
            for rule in rules
            if role != "rule" or sources.project.pack_of(rule.at.path)
        ]
    types = fact_types(sources.rules)
    slots = [types.get(statement.fact_type, {})] if statement.fact_type else list(types.values())
    known: dict[Role, Iterable[str]] = {
        "label": sources.project.config.labels,
        "type": types,
        "slot": (name for declared in slots for name in declared),
        "value": AXIS_OF,
        "axis": AXES,
        "scope": fact_clauses.SCOPES if statement.within == "fact" else clauses.SCOPES,
        "unit": clauses.UNITS,
        "measure": clauses.MEASURES,
        "reading": fact_clauses.MEANS,
        "source": filter(None, (lexicon.source.get("name") for lexicon in sources.lexicons)),
        "pos": sorted(known_parts_of_speech()),
        "form": sorted(known_forms()),
    }
    return [Completion(name, role) for name in known[role]]


def _lists(sources: Sources) -> list[Completion]:
    return [
        Completion(name, "list", " ".join(word.text for word in words[:_WORDS_SHOWN]))
        for name, words in sources.lists.items()
    ]


def _in_lexicon(sources: Sources, above: str, lead: str) -> Iterable[Completion]:
    if re.search(r"""\blabel: +["']?\Z""", lead):
        return (Completion(label, "label") for label in (*sources.project.config.labels, PREFIX, SUFFIX))
    if not lead:
        return (Completion(f"{key}:", "key") for key in TOP_KEYS)
    section = "".join(re.findall(r"^(\w+):", above, re.MULTILINE)[-1:])
    if section == "lists" and lead.isspace():
        return (item._replace(text=f"{item.text}:") for item in _lists(sources))
    # What is left of a line that has reached a key, once its closed lists and tables are taken out.
    outline = re.sub(r'"[^"]*"|\[[^\[\]]*\]|(?<=: )\{[^{}]*\}', "", lead)
    if section == "concepts" and re.fullmatch(r"\s*(- +)?(\{([^{\[\"]*,)? *)?", outline):
        return (Completion(f"{key}:", "key") for key in CONCEPT_KEYS)
    return ()


def _in_cases(sources: Sources, above: str, lead: str) -> Iterable[Completion]:
    rows = ([cell.strip().lower() for cell in line.split("\t")] for line in above.splitlines())
    header = next((row for row in rows if {"text", "expected"} <= set(row)), [])
    cells = dict(zip(header, lead.split("\t"), strict=False))
    column, types = next(reversed(cells), ""), fact_types(sources.rules)
    after_equals = lead.endswith(("=", "＝", "|"))
    if column == "fact":
        return (Completion(name, "type") for name in types)
    if column != "expected":
        return ()
    if (slots := types.get(cells.get("fact", "").strip())) is None:
        return (Completion(value, "value") for value in ANSWERS if after_equals)
    names = [
        *(Completion(f"{slot}=", "slot") for slot in slots),
        *(Completion(m, "value") for m in MODALITIES),
    ]
    return () if after_equals else names
