"""Reading and validating a lexicon file."""

import re
from collections.abc import Collection

from msgspec.structs import replace
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from medrules.lexicon.model import FORMAT, Concept, Lexicon, ListWord, WordList
from medrules.lexicon.nodes import Invalid, Node, NodeReader
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location, suggest
from medrules.model.folding import Folding, Script, Variant, WordEdges, Wrapping
from medrules.model.results import DISEASE

MAX_TERM_LENGTH = 500
TOP_KEYS = ("format", "label", "source", "concepts", "lists", "folding")
CONCEPT_KEYS = ("id", "name", "label", "variants", "reading", "codes", "source", "note")
# The C parser refuses these; the pure one crashes on them, or lets half a surrogate pair through.
_BAD_ESCAPE = re.compile(r"\\(?:U(?!000|0010)(?i:[0-9a-f]{8})|(?:u|U0000)(?i:d[89a-f][0-9a-f]{2}))")
_SYNTAX_HINT = deferred(
    "check brackets, indents and half-width commas, and quote text that holds : , # [ ] { }"
)


def parse_lexicon(text: str, path: str, *, pure: bool = False) -> Lexicon:
    """Never raises: what cannot be read is left out and has a diagnostic."""
    if pure and (bad := _BAD_ESCAPE.search(text)):
        at = Location(path, text.count("\n", 0, bad.start()) + 1)
        return Lexicon(
            path, diagnostics=[Diagnostic("syntax", tr("{bad} is not a character", bad=bad[0]), at)]
        )
    try:
        return _parse(text, path, pure)
    except Invalid as error:
        problem = error.diagnostic(path)
    except MarkedYAMLError as error:
        if not pure and error.problem == "found unexpected ':'":
            # The C parser predates YAML 1.2, which allows {id: local:1}.
            return parse_lexicon(text, path, pure=True)
        # An unclosed bracket or quote is noticed only on a later line; the context mark is where it opened.
        unclosed = error.context_mark and ("flow" in error.context or "quoted" in error.context)
        mark = error.context_mark if unclosed else error.problem_mark
        at = Location(path, mark.line + 1, mark.column + 1)
        problem = Diagnostic(
            "syntax", tr("not valid YAML: {problem}", problem=error.problem), at, tr(_SYNTAX_HINT)
        )
    except ReaderError as error:
        at = Location(path, text.count("\n", 0, text.find(chr(error.character))) + 1)
        problem = Diagnostic(
            "syntax",
            tr("YAML cannot hold the character U+{character:04X}", character=error.character),
            at,
            tr("remove it"),
        )
    return Lexicon(path, diagnostics=[problem])


def _parse(text: str, path: str, pure: bool) -> Lexicon:
    concepts: list[Concept] = []

    def add_concept(node: Node) -> None:
        try:
            concepts.append(_concept(node))
        except Invalid as error:
            reader.problems.append(error)

    reader = NodeReader(text, "concepts", add_concept, pure=pure)
    root = reader.document()
    if root is None:
        return Lexicon(path)
    top = _fields(root, TOP_KEYS)
    if "format" in top and _text(top["format"]) != str(FORMAT):
        message = tr(
            "this file is in format {found}; this medrules reads format {known}",
            found=top["format"].value,
            known=FORMAT,
        )
        raise Invalid(top["format"], message, tr("upgrade medrules"))
    if "concepts" in top:
        _items(top["concepts"])
    label = _text(top["label"]) if "label" in top else DISEASE
    lists = []
    for name, (key, words) in _pairs(top.get("lists")).items():
        listed = []
        try:
            listed = _list_words(words, path)
        except Invalid as error:
            reader.problems.append(error)
        lists.append(WordList(name, Location(path, key.line, key.column), tuple(listed)))
    return Lexicon(
        path,
        label,
        _strings(top.get("source")),
        [concept if concept.label else replace(concept, label=label) for concept in concepts],
        lists,
        _folding(top["folding"]) if "folding" in top else None,
        [problem.diagnostic(path) for problem in reader.problems],
    )


def _list_words(node: Node, path: str) -> list[ListWord]:
    def word(item: Node, under: str = "") -> ListWord:
        return ListWord(_term(item), Location(path, item.line, item.column), under)

    if not isinstance(node.value, dict):
        return list(map(word, _items(node)))
    listed = []
    for head, row in node.value.values():
        listed += [word(head), *(word(item, _term(head)) for item in _items(row))]
    return listed


def _concept(node: Node) -> Concept:
    fields = _fields(node, CONCEPT_KEYS, required=("id", "name"))
    return Concept(
        _term(fields["id"]),
        _term(fields["name"]),
        _text(fields.get("label")),
        _terms(fields.get("variants")),
        _strings(fields.get("codes")),
        _text(fields.get("reading")),
        _text(fields.get("source")),
        _text(fields.get("note")),
        node.line,
    )


def _folding(node: Node) -> Folding:
    fields = _fields(node, Folding.__struct_fields__)
    variants = []
    for item in _items(fields.get("variants")):
        entry = _fields(item, ("to", "from", "not_after", "not_before"), required=("to", "from"))
        guards = _text(entry.get("not_after")), _text(entry.get("not_before"))
        variants.append(Variant(_term(entry["to"]), _terms(entry["from"]), *guards))
    wrapping = None
    if "wrapping" in fields:
        entry = _fields(fields["wrapping"], Wrapping.__struct_fields__, required=Wrapping.__struct_fields__)
        sets = {key: _text(entry[key]) for key in ("ends_with", "starts_with", "prose_ends")}
        wrapping = Wrapping(width=_number(entry["width"]), prose_width=_number(entry["prose_width"]), **sets)
    edges = _word_edges(fields["word_edges"]) if "word_edges" in fields else None
    return Folding(
        tuple(variants), _terms(fields.get("keep_case")), _text(fields.get("sentence_ends")), wrapping, edges
    )


def _word_edges(node: Node) -> WordEdges:
    fields = _fields(node, WordEdges.__struct_fields__, required=WordEdges.__struct_fields__)
    scripts = []
    for item in _items(fields["scripts"]):
        entry = _fields(item, Script.__struct_fields__, required=("length",))
        unbroken = _text(entry.get("unbroken"))
        if unbroken not in ("", "true", "false"):
            raise Invalid(entry["unbroken"], tr("expected true or false here"))
        scripts.append(Script(_text(entry.get("characters")), _number(entry["length"]), unbroken == "true"))
    return WordEdges(_text(fields["endings"]), tuple(scripts))


def _pairs(node: Node | None) -> dict[str, tuple[Node, Node]]:
    if node is None or node.value == "":
        return {}
    if not isinstance(node.value, dict):
        raise Invalid(
            node, tr("expected keys with values here"), tr("write {key: value}, with a space after the colon")
        )
    return node.value


def _fields(node: Node, known: Collection[str], required: Collection[str] = ()) -> dict[str, Node]:
    fields = {}
    for name, (key, value) in _pairs(node).items():
        if name not in known:
            raise Invalid(key, tr("unknown key {name}", name=name), suggest(name, known))
        fields[name] = value
    for name in required:
        if name not in fields:
            hint = tr('add an id that no other entry has, such as id: "local:1"') if name == "id" else ""
            raise Invalid(
                node, tr("this entry has no {name}", name=name), hint or tr("add {name}: …", name=name)
            )
    return fields


def _items(node: Node | None) -> list[Node]:
    if node is None or node.value == "":
        return []
    if not isinstance(node.value, list):
        raise Invalid(node, tr("expected a list here"), tr("write [first, second]"))
    return node.value


def _text(node: Node | None) -> str:
    if node is None:
        return ""
    if not isinstance(node.value, str):
        raise Invalid(node, tr("expected text here"), tr("quote text that holds : [ ] { }"))
    return node.value


def _term(node: Node) -> str:
    text = _text(node)
    if not text or len(text) > MAX_TERM_LENGTH:
        raise Invalid(
            node,
            tr("this must have 1 to {max_term_length} characters", max_term_length=MAX_TERM_LENGTH),
            tr("fill it in or remove it"),
        )
    return text


def _terms(node: Node | None) -> tuple[str, ...]:
    return tuple(map(_term, _items(node)))


def _strings(node: Node | None) -> dict[str, str]:
    return {name: _text(value) for name, (_, value) in _pairs(node).items()}


def _number(node: Node) -> int:
    text = _text(node)
    if not (text.isdecimal() and len(text) < 7):
        raise Invalid(node, tr("expected a whole number here"))
    return int(text)
