"""Working out an upgrade on a copy of the project, making it in one change, and taking it back."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date

from medrules.check.originals import originals_of
from medrules.edits import history, settings
from medrules.edits.change import Change
from medrules.edits.pack_files import override_file
from medrules.files.encoding import decode
from medrules.messages import deferred, tr
from medrules.model.diagnostics import MedrulesError
from medrules.project import journal
from medrules.project.config import CONFIG, PACK_CONFIG, PACKS, Project, bundled_root
from medrules.project.copies import temporary_project
from medrules.project.kinds import LEXICON_SUFFIXES, RULE_SUFFIXES
from medrules.project.lock import project_lock
from medrules.project.packs import Pack, edited_files, own_files, read_pack
from medrules.project.scaffold import KEEP_PACKS
from medrules.project.settings import FORMAT
from medrules.upgrade import format_1, names, paths, rules, terms
from medrules.upgrade.stage import Stage

NOTES = "upgrade-notes.md"
_IGNORE = ".gitignore"


@dataclass(frozen=True)
class Plan:
    """`stage` has the project as it would be, for as long as the plan is open."""

    project: Project
    stage: Stage
    versions: journal.Versions

    @property
    def change(self) -> Change:
        return Change.recorded(self.project, self.versions)

    @property
    def packs(self) -> str:
        """The packs and their versions afterwards."""
        return ", ".join(f"{pack.name} {pack.version}" for pack in self.stage.project.packs)

    def commit(self) -> None:
        """A file that has been edited since the plan was made is a conflict."""
        history.commit(self.change, "upgrade", self.packs)


@contextmanager
def planned(project: Project, packs: Sequence[Pack], without: Sequence[str] = ()) -> Iterator[Plan]:
    """`packs` replace those of their names, or go above the others. Those named in `without` go."""
    project.require_writable()
    if project.root == bundled_root():
        raise MedrulesError(
            tr("these are the shipped rules themselves: start a project with `medrules init DIR`")
        )
    files = _files(project)
    with temporary_project(files) as copy:
        stage = Stage(copy)
        try:
            _prepare(stage, packs, without)
        except MedrulesError as error:
            reason = error.message.replace(str(copy.root), str(project.root))
            raise MedrulesError(
                tr("{reason}; nothing was changed", reason=reason), error.diagnostics
            ) from None
        found = (file for file in copy.root.rglob("*") if file.is_file())
        after = {path: (copy.root / path).read_bytes() for path in files if (copy.root / path).is_file()}
        after |= {file.relative_to(copy.root).as_posix(): file.read_bytes() for file in found}
        versions = {path: (files.get(path), after.get(path)) for path in {**files, **after}}
        yield Plan(project, stage, {path: pair for path, pair in versions.items() if pair[0] != pair[1]})


def _prepare(stage: Stage, packs: Sequence[Pack], without: Sequence[str]) -> None:
    _carry_edited_packs(stage)
    broken = {name for name in stage.profiles if stage.sources(name).diagnostics}
    if format_1.is_copy_of_release(stage.project):
        format_1.migrate(stage)
    if packs or without:
        _move(stage, packs, without)
    for name in stage.profiles:
        if name not in broken and (errors := stage.sources(name).diagnostics):
            raise MedrulesError(tr("profile {name} could not run after this", name=name), errors)
    _write_notes(stage)


def undo(project: Project) -> None:
    """Take back the last upgrade. Later edits of other lines stay."""
    with project_lock(project):
        entries = history.entries(project)
        undone = history.undone(entries)
        upgrades = [entry for entry in entries if entry.action == "upgrade" and entry.number not in undone]
        if not upgrades:
            raise MedrulesError(tr("there is no upgrade to take back in this copy of the project"))
        history.undo(project, upgrades[0])


@contextmanager
def copy_after(change: Change) -> Iterator[Project]:
    """The project as a change of its packs would leave it, which no overlay of texts can stand for."""
    files = _files(change.project) | {path: change.data(path) for path in change.paths}
    with temporary_project({path: data for path, data in files.items() if data is not None}) as copy:
        yield copy


def _files(project: Project) -> dict[str, bytes]:
    """All that an upgrade reads or may change."""
    root = project.root
    near = (file for folder in ("rules", "lexicons") for file in (root / folder).rglob("*.*"))
    found = [CONFIG, _IGNORE, NOTES, *own_files(project)]
    found += [
        file.relative_to(root).as_posix()
        for file in near
        if file.suffix in (*RULE_SUFFIXES, *LEXICON_SUFFIXES, ".tsv")
    ]
    return {
        path: (root / path).read_bytes()
        for path in (*found, *_pack_paths(project))
        if (root / path).is_file()
    }


def _pack_paths(project: Project, only: Sequence[str] | None = None) -> list[str]:
    return [
        f"{PACKS}/{pack.name}{ending}"
        for pack in project.packs
        if only is None or pack.name in only
        for ending in (".zip", *(f"/{path}" for path in (PACK_CONFIG, *pack.files)))
    ]


def _carry_edited_packs(stage: Stage) -> None:
    """What a curator has edited in a pack's folder, where it does not belong, becomes overrides."""
    for path in edited_files(stage.project):
        file, pack = stage.project.root / path, stage.project.pack_of(path)
        assert pack
        text = decode(file.read_bytes(), path) if file.is_file() else None
        try:
            original = read_pack(stage.project.root / PACKS / f"{pack.name}.zip")
            stage.write({path: original.files[stage.project.own_path(path)]})
            if text is not None:
                with stage.changing() as change:
                    stage.losses += override_file(change, path, text)
            if text is None:
                stage.note(deferred("{path} is restored"), path=path)
            else:
                stage.note(deferred("{path} is restored, and your edits of it are overrides"), path=path)
        except (MedrulesError, OSError, KeyError) as error:
            reason = (
                error.message if isinstance(error, MedrulesError) else f"{PACKS}/{pack.name}.zip lacks it"
            )
            stage.lose(
                path,
                stage.said(
                    deferred("the edits of this file cannot be made overrides: {reason}"), reason=reason
                ),
                text or "",
            )


def _move(stage: Stage, packs: Sequence[Pack], without: Sequence[str]) -> None:
    before = {name: stage.sources(name) for name in stage.profiles}
    originals = {name: originals_of(sources) for name, sources in before.items()}
    # Terms stay out of a pack's later versions. A pack that is added brings what it brings.
    updated = [pack.contents.name for pack in packs if pack.contents.name in stage.project.config.packs]
    removed = {name: terms.removed_terms(sources) if updated else set() for name, sources in before.items()}
    for name, sources in before.items():
        rules.record_originals(stage, sources, originals[name])
    layout = paths.layout_of(stage.project)
    _swap(stage, packs, without)
    if not without:
        paths.keep_profiles(stage, layout)
    paths.keep_own_files(stage, layout)
    paths.complete_profiles(stage)
    kept: set[tuple[str, str]] = set()
    followed: set[str] = set()
    for name in filter(before.__contains__, stage.profiles):
        step = names.step_for(stage, before[name], originals[name])
        names.avoid_clashes(step, updated)
        added = [listed for listed in step.own_lists() if listed[0] not in followed]
        followed.update(step.sources.digests)
        rules.follow_rules(step)
        names.keep_definitions(step, kept)
        names.follow_lists(step, added)
        names.follow_removed_words(step)
        terms.keep_removed(step, removed[name])
        terms.follow_namesakes(step)


def _swap(stage: Stage, packs: Sequence[Pack], without: Sequence[str]) -> None:
    project = stage.project
    needs: dict[str, Sequence[str]] = {
        layer.pack.name: layer.settings.packs for layer in project.layers if layer.pack
    }
    needs = {pack.contents.name: () for pack in packs if pack.contents.name not in needs} | needs
    needs |= {pack.contents.name: pack.settings.packs for pack in packs}
    order = _ordered({name: needed for name, needed in needs.items() if name not in without})
    files: dict[str, bytes | None] = dict.fromkeys(
        _pack_paths(project, [*without, *(pack.contents.name for pack in packs)])
    )
    for pack in packs:
        files |= pack.installed()
    change = Change(project)
    if list(project.config.packs) != order:
        settings.assign(change, ("packs",), order)
    if project.config.format != FORMAT:
        settings.assign(change, ("format",), FORMAT)
    with suppress(MedrulesError):
        if (ignored := change.text(_IGNORE)) and KEEP_PACKS.strip() not in ignored:
            change.set_text(_IGNORE, ignored.rstrip("\n") + "\n" + KEEP_PACKS)
    stage.write(files | {path: after for path, (_, after) in change.versions().items()})


def _ordered(needs: Mapping[str, Sequence[str]]) -> list[str]:
    """As given, but each pack above those that it builds on."""
    order: list[str] = []
    for name, needed in needs.items():
        if missing := [other for other in needed if other not in needs]:
            raise MedrulesError(
                tr(
                    "the pack {name} builds on the pack {missing}, so the project needs that too",
                    name=name,
                    missing=missing[0],
                )
            )
        order.insert(
            min((order.index(other) for other in needed if other in order), default=len(order)), name
        )
    return order


def _write_notes(stage: Stage) -> None:
    if not (stage.notes or stage.losses):
        return
    packs = ", ".join(f"{pack.name} {pack.version}" for pack in stage.project.packs)
    lines = [f"# {date.today()}: upgrade to {packs or 'no pack'}", ""]
    lines += [f"- {stage.in_english(note)}" for note in stage.notes]
    for loss in stage.losses:
        lines += [
            "",
            f"## Not carried over: {loss.path}",
            "",
            stage.in_english(loss.reason),
            "",
            "````",
            loss.text,
            "````",
        ]
    with stage.changing() as change:
        earlier = change.text(NOTES)
        change.set_text(NOTES, earlier + "\n" * bool(earlier) + "\n".join(lines) + "\n")
