"""Turning the edited text of a pack's file into overrides that have the same effect."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import partial

from msgspec import Struct

from medrules.dsl.blocks import Block, blocks, comments
from medrules.dsl.parser import parse_rules
from medrules.dsl.rules import FORMAT
from medrules.edits import overrides, settings
from medrules.edits.change import Change
from medrules.lexicon.edit import edit_list
from medrules.lexicon.model import Concept, Lexicon
from medrules.lexicon.reader import parse_lexicon
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.folding import Folding
from medrules.project.kinds import LEXICON_SUFFIXES, RULE_SUFFIXES
from medrules.text.lines import split_lines

_YAML_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"|(?<!\S)(#.*)')


class Loss(Struct, frozen=True):
    """A part of an edit that no override can hold, with its text. `reason` is translated only when shown."""

    path: str
    reason: str
    text: str


def override_file(change: Change, path: str, text: str) -> list[Loss]:
    """`text` is what the pack's file at `path` would have been edited to."""
    own_path = change.project.own_path(path)
    if path.lower().endswith(RULE_SUFFIXES):
        _override_rules(change, path, text)
        return lost_comments(
            own_path, comments(text), comments(change.text(path) + "\n" + change.text(own_path))
        )
    if path.lower().endswith(LEXICON_SUFFIXES):
        losses = list(_override_lexicon(change, path, text))
        kept = hash_comments(change.text(path) + "\n" + change.text(own_path))
        return losses + lost_comments(own_path, hash_comments(text), kept, text)
    return _override_cases(change, path, text)


def hash_comments(text: str) -> list[str]:
    """The comments of YAML or TOML."""
    return [found.rstrip() for line in split_lines(text) for found in _YAML_COMMENT.findall(line) if found]


def lost_comments(path: str, written: Iterable[str], kept: Iterable[str], text: str = "") -> list[Loss]:
    """With the file's `text`, each comment is given with the rest of its line."""
    known = set(kept)
    lost = [comment for comment in dict.fromkeys(written) if comment not in known]
    shown = [line for line in split_lines(text) if line.rstrip().endswith(tuple(lost))] or lost
    return (
        [Loss(path, deferred("a comment has no place among the overrides"), "\n".join(shown))] if lost else []
    )


def append_rules(change: Change, path: str, texts: Iterable[str]) -> None:
    if more := "".join(f"\n{text}\n" for text in texts):
        before = change.text(path) or f"format {FORMAT}\n"
        more = "\n" * (not before.endswith("\n")) + more
        change.set_text(path, before + (more.replace("\n", "\r\n") if "\r\n" in before else more))


def words_of(block: Block) -> list[str]:
    return [word.text for listed in parse_rules(block.text, "").lists for word in listed.words]


def list_text(name: str, words: Iterable[str]) -> str:
    quoted = (
        '"' + re.sub(r'(["\\])', r"\\\1", word).replace("\n", "\\n").replace("\t", "\\t") + '"'
        for word in words
    )
    return " ".join([f"list {name} =", *quoted])


def _require_readable(path: str, problems: Iterable[Diagnostic]) -> None:
    if found := list(problems):
        raise MedrulesError(
            tr("mend {path} first: its edits cannot be told from the pack's text", path=path), found
        )


def _override_rules(change: Change, path: str, text: str) -> None:
    own_path = change.project.own_path(path)
    _require_readable(own_path, parse_rules(text, own_path).diagnostics)
    before, after = blocks(change.text(path)), blocks(text)
    old = {(block.kind, block.name): block for block in before if block.kind != "list"}
    known_comments = set(comments(change.text(path)))
    follows = _places([block.name for block in before if block.kind == "rule"], after)
    present = {(block.kind, block.name) for block in blocks(change.text(own_path))}
    texts = []
    for block in after:
        remarks = [comment for comment in comments(block.text) if comment not in known_comments]
        original = old.get((block.kind, block.name))
        if block.kind == "list":
            had = _listed(before, block.name)
            more = [word for word in words_of(block) if word not in (had or ())]
            if had is None or more or remarks:
                texts.append(
                    block.text if had is None else "\n".join([*remarks, list_text(block.name, more)])
                )
            continue
        is_moved = block.kind == "rule" and block.name in follows
        if original and original.statements == block.statements and not remarks and not is_moved:
            continue
        if (block.kind, block.name) in present:
            raise MedrulesError(
                tr(
                    "{path} has its own {what} already: edit it there",
                    path=own_path,
                    what=f"{block.kind} {block.name}",
                )
            )
        texts.append(block.text)
        if original:
            overrides.record_original(change, original)
    # A comment that stands by itself goes along, and so does one that silences a lint in the whole file.
    inside = {comment for block in after for comment in comments(block.text)}
    apart = [
        comment
        for comment in comments(text)
        if (comment not in known_comments and comment not in inside) or (texts and "allow-file" in comment)
    ]
    apart = [
        comment for comment in apart if comment not in comments("\n".join([change.text(own_path), *texts]))
    ]
    append_rules(change, own_path, ["\n".join(apart)] * bool(apart) + texts)
    for name, earlier in follows.items():
        settings.assign(change, ("follows", name), earlier)
    for name in dict.fromkeys(block.name for block in before if block.kind == "list"):
        left = _listed(after, name) or ()
        overrides.remove_words(
            change, path, name, (word for word in _listed(before, name) or () if word not in left)
        )
    staying = {block.name for block in after if block.kind == "rule"}
    deleted = [block for block in before if block.kind == "rule" and block.name not in staying]
    overrides.take_out(change, path, ("disable",), (block.name for block in deleted))
    for block in deleted:
        overrides.record_original(change, block)


def _listed(found: list[Block], name: str) -> list[str] | None:
    parts = [block for block in found if (block.kind, block.name) == ("list", name)]
    return [word for block in parts for word in words_of(block)] if parts else None


def _places(before: list[str], after: list[Block]) -> dict[str, str]:
    """For each rule that was added or moved, the one above it. At the top it needs none, unless it moved."""
    order = [block.name for block in after if block.kind == "rule"]
    runs = SequenceMatcher(None, before, order, autojunk=False).get_matching_blocks()
    in_place = {name for run in runs for name in order[run.b : run.b + run.size]}
    return {
        name: earlier
        for earlier, name in zip(["", *order], order, strict=False)
        if name not in in_place and (earlier or name in before)
    }


def _override_lexicon(change: Change, path: str, text: str) -> Iterator[Loss]:
    own_path = change.project.own_path(path)
    before, after = parse_lexicon(change.text(path), path), parse_lexicon(text, own_path)
    _require_readable(own_path, after.diagnostics)
    if not _only_adds(before, after):
        if change.text(own_path):
            raise MedrulesError(
                tr(
                    "this edit needs a whole copy of {path}, but {copy} exists already",
                    path=path,
                    copy=own_path,
                )
            )
        change.set_text(own_path, text)
        overrides.take_out(change, path, ("lexicons",), [f"!{path}"])
        return
    old = {concept.id: concept for concept in before.concepts}
    edits: list[tuple[Concept | None, Concept | None]] = [
        (old.pop(new.id, None), new) for new in after.concepts
    ]
    overrides.override_entries(change, path, [*edits, *((gone, None) for gone in old.values())])
    had, has = (
        {listed.name: [word.text for word in listed.words] for listed in side.lists}
        for side in (before, after)
    )
    for name in had | has:
        overrides.remove_words(
            change, path, name, (word for word in had.get(name, ()) if word not in has.get(name, ()))
        )
        if more := [word for word in has.get(name, ()) if word not in had.get(name, ())]:
            change.edit(overrides.own_lexicon(change, path), partial(edit_list, name=name, add=more))
    if after.folding and after.folding != before.folding:
        start = change.text(overrides.own_lexicon(change, path))
        if parse_lexicon(start, own_path).folding:
            raise MedrulesError(
                tr("{path} has its own {what} already: edit it there", path=own_path, what="folding")
            )
        change.set_text(own_path, start + _added_folding(before.folding or Folding(), after.folding))
    known = set(hash_comments(change.text(path) + "\n" + change.text(own_path)))
    remarks = [line.strip() for line in split_lines(text) if line.lstrip().startswith("#")]
    if remarks := [remark for remark in remarks if remark not in known]:
        start = change.text(overrides.own_lexicon(change, path))
        change.set_text(own_path, "".join(f"{remark}\n" for remark in remarks) + start)
    if before.source != after.source and text.strip():
        yield Loss(
            own_path,
            deferred("its `source` cannot be overridden"),
            json.dumps(after.source, ensure_ascii=False),
        )


def _only_adds(before: Lexicon, after: Lexicon) -> bool:
    """Whether the edit spares what overrides cannot reach: the folding that was there, and rows of tables."""
    old, new = before.folding or Folding(), after.folding or Folding()
    rows = [
        {(listed.name, word.under, word.text) for listed in side.lists for word in listed.words if word.under}
        for side in (before, after)
    ]
    return (
        set(old.variants) <= set(new.variants)
        and set(old.keep_case) <= set(new.keep_case)
        and set(old.sentence_ends) <= set(new.sentence_ends)
        and (old.wrapping, old.word_edges) == (new.wrapping, new.word_edges)
        and rows[0] == rows[1]
    )


def _added_folding(old: Folding, new: Folding) -> str:
    flow = partial(json.dumps, ensure_ascii=False)
    lines = ["folding:"]
    if ends := "".join(char for char in new.sentence_ends if char not in old.sentence_ends):
        lines.append(f"  sentence_ends: {flow(ends)}")
    if cased := [word for word in new.keep_case if word not in old.keep_case]:
        lines.append(f"  keep_case: {flow(cased)}")
    if variants := [variant for variant in new.variants if variant not in old.variants]:
        lines.append("  variants:")
    for variant in variants:
        fields = {
            "to": variant.to,
            "from": variant.spellings,
            "not_after": variant.not_after,
            "not_before": variant.not_before,
        }
        lines.append(
            "    - {" + ", ".join(f"{key}: {flow(value)}" for key, value in fields.items() if value) + "}"
        )
    return "".join(f"{line}\n" for line in lines)


def _override_cases(change: Change, path: str, text: str) -> list[Loss]:
    """A project's case replaces a pack's that has the same text."""
    own_path = change.project.own_path(path)
    (_, before), (header, after) = _cases(change.text(path)), _cases(text)
    if not header and text.strip():
        return [
            Loss(own_path, deferred("its rows cannot be compared without tabs and a row of headers"), text)
        ]
    known = {frozenset(row.items()) for row in before}
    new = [row for row in after if frozenset(row.items()) not in known]
    if new:
        start = change.text(own_path).rstrip("\r\n") or "\t".join(header)
        columns = _cases(start)[0]
        out = io.StringIO()
        csv.writer(out, delimiter="\t", lineterminator="\n").writerows(
            [row.get(name, "") for name in columns] for row in new
        )
        change.set_text(own_path, f"{start}\n{out.getvalue()}")
    texts = {row.get("text") for row in after}
    deleted = ["\t".join(row.values()) for row in before if row.get("text") not in texts]
    reason = deferred("a case cannot be deleted from a pack, only replaced by one with the same text")
    return [Loss(own_path, reason, "\n".join(deleted))] if deleted else []


def _cases(text: str) -> tuple[list[str], list[dict[str, str]]]:
    """The header, and each row's cells that are not empty."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter="\t")
    header = next((row for row in rows if {"text", "expected"} <= set(row)), [])
    cells = ({name: cell for name, cell in zip(header, row, strict=False) if cell} for row in rows)
    return header, list(filter(None, cells))
