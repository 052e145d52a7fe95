"""Importing a dictionary: the first time, and as an update."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from medrules.edits import history
from medrules.edits.change import Change
from medrules.exchange.imports import IMPORTERS, lexicon_path
from medrules.exchange.imports import baseline as baselines
from medrules.exchange.imports.ambiguity import Ambiguity, settle_spellings
from medrules.exchange.imports.base import DATE, Dictionary, Options, Request, make_ids_unique
from medrules.exchange.imports.baseline import Baseline, Content
from medrules.exchange.imports.merge import Changes, EntryChange, Merge, compare, merge
from medrules.exchange.tally import Reason
from medrules.files.encoding import decode
from medrules.lexicon.edit import edit_concepts, edit_list, edited_bytes
from medrules.lexicon.model import PREFIX, SUFFIX, Lexicon
from medrules.lexicon.reader import parse_lexicon
from medrules.lexicon.render import render_lexicon
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import MedrulesError, suggest
from medrules.project.config import CONFIG, Project, bundled_root
from medrules.project.lock import project_lock
from medrules.project.sources import Sources, load_sources

_COMMENT = "Written by `medrules import`. You may edit it: an update keeps your edits.\n"
_COMMENT += f"For that it needs the {baselines.FOLDER} folder beside it, so keep that in version control too."
_KNOWLEDGE = "lexicons/words/importing.yaml"
# Below this many removals, losing most of a lexicon is more likely meant than a sign of the wrong file.
_FEW = 10


class ImportReport(Struct, frozen=True):
    """`kept` are the curator's edits to the file itself. `detached` are entries of other lexicons that took
    their codes from a name which the release no longer has."""

    path: str
    kind: str
    file: str
    release: str
    earlier_release: str | None
    rows: int
    concepts: int
    surfaces: int
    words: int
    changes: Changes
    kept: list[EntryChange]
    detached: list[EntryChange]
    ambiguous: list[Ambiguity]
    skipped: list[Reason]
    notes: list[str]
    changes_files: bool
    dry_run: bool


def import_dictionary(
    project: Project,
    paths: Sequence[Path],
    kind: str,
    options: Options | None = None,
    profile: str = "default",
) -> ImportReport:
    """Read `paths` and bring the kind's lexicon up to date. On any failure the project stays as it was."""
    options = options or Options()
    with nullcontext() if options.dry_run else project_lock(project):
        change, report = importing(load_sources(project, profile), paths, kind, options)
        if not options.dry_run:
            history.commit(change, "import", report.file)
    if report.changes_files and not options.dry_run:
        # The import is done by now, and stopping here only makes the next start slower.
        with suppress(KeyboardInterrupt):
            sources = load_sources(project, profile)
            for lexicon in sources.lexicons:
                sources.keys(lexicon)
    return report


def importing(
    sources: Sources, paths: Sequence[Path], kind: str, options: Options
) -> tuple[Change, ImportReport]:
    """The change that an import would make. It writes nothing."""
    if kind not in IMPORTERS:
        raise MedrulesError(tr("cannot import as {kind}: {hint}", kind=kind, hint=suggest(kind, IMPORTERS)))
    if len(paths) != 1 and not (paths and IMPORTERS[kind].many):
        raise MedrulesError(tr("an import as {kind} reads one file at a time", kind=kind))
    for path in paths:
        path.stat()
    name = _name(kind, paths[0], options)
    change = Change(sources.project)
    return change, _update(change, sources, list(paths), kind, name, options)


def _name(kind: str, path: Path, options: Options) -> str:
    name = options.name or (IMPORTERS[kind].fixed_name and kind)
    if not name:
        # Without its date, a file's name is the same in the next release.
        name = re.sub(r"\W+", "-", DATE.sub("", path.stem)).strip("-_").lower() or kind
    if not re.fullmatch(r"\w[\w-]{0,79}", name):
        raise MedrulesError(
            joined(
                tr("a lexicon's name takes up to 80 letters, digits, - and _"),
                advice("check {option}", "--name"),
            )
        )
    if name != kind and name in IMPORTERS and IMPORTERS[name].fixed_name:
        raise MedrulesError(
            joined(
                tr("the name {name} is kept for imports of that kind", name=name),
                advice("choose another with {option}", "--name"),
            )
        )
    return name


def _update(
    change: Change, sources: Sources, paths: list[Path], kind: str, name: str, options: Options
) -> ImportReport:
    project, path = sources.project, lexicon_path(name)
    target = project.writable(path)
    project.writable(target.parent / baselines.FOLDER)
    data = change.data(path)
    current = None if data is None else _current(sources, path, data, kind)
    source = current.source if current else {}
    fingerprint = source.get("baseline", "")
    old_path = baselines.baseline_path(target, fingerprint) if fingerprint.isalnum() else None
    stored = baselines.read_baseline(old_path) if old_path else None
    label = options.label or source.get("label") or IMPORTERS[kind].label
    request = Request(
        paths,
        name,
        label,
        project.config.labels,
        options,
        sources.normaliser.key,
        lambda listed: _words(sources, listed),
        source,
        (stored or Baseline()).memory,
    )
    dictionary = IMPORTERS[kind].read(request)
    ambiguous = settle_spellings(request, dictionary, _other_lexicons(sources, path))
    make_ids_unique(dictionary)
    labels = _require_usable(project, dictionary, label)
    new = Baseline(content=Content(dictionary.concepts, dictionary.lists), memory=dictionary.memory)
    old = stored or (_recover(current, new) if current else Baseline())
    changes = compare(old.content, new.content)
    if not options.force and (doubt := _doubt(request, kind, old.content, dictionary, changes)):
        if not options.dry_run:
            raise MedrulesError(doubt)
        dictionary.notes.insert(0, doubt)

    header = _header(request, kind, dictionary, baselines.fingerprint(new))
    edits = Merge()
    if current is None or data is None:
        text = render_lexicon(
            new.content.concepts, label=label, source=header, lists=dictionary.lists, comment=_COMMENT
        )
        edited = text.encode()
    else:
        edits = merge(old, current, new.content)
        new = replace(new, removed=edits.removed, removed_words=edits.removed_words)
        unchanged = header == source and not (edits.add or edits.change or edits.lists)
        edited = data if unchanged else edited_bytes(data, path, lambda text: _apply(text, edits, header))
    changes_files = edited != data or stored is None
    if changes_files:
        new_path = baselines.baseline_path(target, baselines.fingerprint(new))
        # The two have one path if the content is the same, and then the new one stays.
        for file, content in ({old_path: None} | {new_path: baselines.encode(new), target: edited}).items():
            if file:
                change.set_bytes(file.relative_to(project.root).as_posix(), content)
    return ImportReport(
        path=path,
        kind=kind,
        file=dictionary.file,
        release=header.get("release", ""),
        earlier_release=source.get("release", "") if current else None,
        rows=dictionary.rows,
        concepts=len(dictionary.concepts),
        surfaces=sum(1 + len(concept.variants) for concept in dictionary.concepts),
        words=sum(map(len, dictionary.lists.values())),
        changes=changes,
        kept=edits.kept,
        detached=_detached(sources, old.content, new.content),
        ambiguous=ambiguous,
        skipped=dictionary.skipped.reasons(),
        notes=dictionary.notes + _unused(sources, path, labels),
        changes_files=changes_files,
        dry_run=options.dry_run,
    )


def _header(request: Request, kind: str, dictionary: Dictionary, fingerprint: str) -> dict[str, str]:
    """Keys that the curator added stay. There is no date of import: the same input gives the same file."""
    earlier, given = request.earlier_source, request.options.release
    if fingerprint == earlier.get("baseline") and not given:
        return dict(earlier)
    dated = DATE.search(dictionary.file) or DATE.search(request.paths[0].name)
    header = {**earlier, "name": request.name, "kind": kind, "file": dictionary.file}
    header |= {"release": dated[0] if dated else "", **dictionary.source}
    header |= {"release": given or header["release"], "baseline": fingerprint}
    header["label"] = request.label if request.label != IMPORTERS[kind].label else ""
    return {key: value for key, value in header.items() if value}


def _current(sources: Sources, path: str, data: bytes, kind: str) -> Lexicon:
    loaded = next((lexicon for lexicon in sources.lexicons if lexicon.path == path), None)
    lexicon = loaded or parse_lexicon(decode(data, path), path)
    if lexicon.diagnostics:
        raise MedrulesError(
            tr("cannot update {path} until it is mended", path=path),
            sources.with_source_lines(lexicon.diagnostics),
        )
    if (earlier := lexicon.source.get("kind")) != kind:
        origin = (
            tr("{path} was imported as {kind}", path=path, kind=earlier)
            if earlier
            else tr("{path} was not written by an import", path=path)
        )
        raise MedrulesError(
            joined(origin, advice("move it away, or choose another name with {option}", "--name"))
        )
    return lexicon


def _recover(current: Lexicon, new: Baseline) -> Baseline:
    """A lost baseline is the file itself if that was never edited, or the release if that is the same."""
    for candidate in (new, Baseline(content=baselines.content_of(current))):
        if baselines.fingerprint(candidate) == current.source.get("baseline"):
            return candidate
    raise MedrulesError(
        tr(
            "the baseline of {path} is missing or damaged, so your edits cannot be told from the "
            "release's: restore the {folder} folder beside it, or import {release} again first, or "
            "delete the lexicon",
            path=current.path,
            folder=baselines.FOLDER,
            release=current.source.get("file") or tr("the earlier release"),
        )
    )


def _words(sources: Sources, name: str) -> list[str]:
    """A list that steers importers: the profile's or, where the profile has none, the bundled one."""
    if name in sources.lists:
        return [word.text for word in sources.lists[name]]
    bundled = parse_lexicon((bundled_root() / _KNOWLEDGE).read_text(encoding="utf-8"), _KNOWLEDGE)
    return baselines.content_of(bundled).lists[name]


def _other_lexicons(sources: Sources, path: str) -> Callable[[str], str]:
    """Gives the first lexicon besides `path` that has a concept for a folded term, or an empty string."""

    @cache
    def keys() -> dict[str, set[str]]:
        return {
            lexicon.path: set(sources.keys(lexicon).keys)
            for lexicon in sources.lexicons
            if lexicon.path != path and lexicon.source.get("kind") != "corpus"
        }

    return lambda key: next((other for other, held in keys().items() if key in held), "")


def _require_usable(project: Project, dictionary: Dictionary, label: str) -> set[str]:
    if not dictionary.concepts and not any(dictionary.lists.values()):
        reasons = "".join(tr("; skipped {reason}", reason=reason) for reason in dictionary.skipped.reasons())
        raise MedrulesError(
            tr("{file} has no term to import{reasons}", file=dictionary.file, reasons=reasons)
        )
    labels = {concept.label for concept in dictionary.concepts} - {PREFIX, SUFFIX}
    known = project.config.labels
    if unknown := sorted({label, *labels}.difference(known)):
        hint = suggest(unknown[0], known)
        raise MedrulesError(
            tr(
                "the label {unknown} is not among the labels in {config}; {hint}",
                unknown=unknown[0],
                config=CONFIG,
                hint=hint,
            )
        )
    return labels


def _doubt(request: Request, kind: str, old: Content, new: Dictionary, changes: Changes) -> str:
    """Why `new` does not look like the next release of `old`, if it does not."""
    path = lexicon_path(request.name)
    if old.concepts and not (request.options.name or IMPORTERS[kind].fixed_name):
        # Only a file's name ties the two together, and ids may be row numbers, so the terms must bear it out.
        before, after = (
            {request.key(term) for concept in concepts for term in concept.surfaces}
            for concepts in (old.concepts, new.concepts)
        )
        lost = before - after - set(map(request.key, new.rejected))
        shared = len(before) - len(lost)
        if lost and (len(lost) > shared or len(after - before) > max(shared, _FEW)):
            return joined(
                tr(
                    "{file} has only {shared:,} of the {count:,} terms of {path}, so it may be another "
                    "dictionary",
                    file=new.file,
                    shared=shared,
                    count=len(before),
                    path=path,
                ),
                advice("to keep both, import it under another {option}", "--name"),
                advice("to replace the first, pass {option}", "--force"),
            )
    size = len(old.concepts) + sum(map(len, old.lists.values()))
    if len(changes.removed) > max(size / 2, _FEW):
        return joined(
            tr(
                "this would remove {count:,} of the {size:,} entries of {path}, so it looks like a part of "
                "a release or another dictionary",
                count=len(changes.removed),
                size=size,
                path=path,
            ),
            advice("to keep both, import it under another {option}", "--name"),
            advice("to replace the first, pass {option}", "--force"),
        )
    return ""


def _apply(text: str, edits: Merge, header: dict[str, str]) -> str:
    text = edit_concepts(text, add=edits.add, change=edits.change, source=header)
    for name, (add, drop) in edits.lists.items():
        text = edit_list(text, name, add=add, remove=drop)
    return text


def _detached(sources: Sources, old: Content, new: Content) -> list[EntryChange]:
    key = sources.normaliser.key
    gone = {concept.name for concept in old.concepts if concept.codes} - {
        concept.name for concept in new.concepts
    }
    gone = set(map(key, gone))
    found = [
        EntryChange(concept.id, concept.name, f"{lexicon.path}:{concept.line}")
        for lexicon in (sources.lexicons if gone else ())
        if "kind" not in lexicon.source
        for concept in lexicon.concepts
        if not concept.codes and key(concept.name) in gone
    ]
    names = {key(concept.name) for concept in new.concepts} if found else set()
    return [change for change in found if key(change.name) not in names]


def _unused(sources: Sources, path: str, labels: set[str]) -> list[str]:
    if path not in sources.project.files(sources.profile.lexicons, (path,)):
        return [
            tr(
                "profile {sources} does not load {path}; add it to `lexicons` in {config}",
                sources=sources.name,
                path=path,
                config=CONFIG,
            )
        ]
    if labels and labels.isdisjoint(sources.labels):
        return [
            tr(
                "profile {sources} does not extract {labels}; use one that does",
                sources=sources.name,
                labels=", ".join(sorted(labels)),
            )
        ]
    return []
