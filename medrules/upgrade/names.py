"""Keeping a project's rules and words at work when newer packs rename, drop or regroup lists and patterns."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count

from medrules.check.originals import Originals, originals_of
from medrules.check.surfaces import is_imported
from medrules.dsl.blocks import Block, blocks, renamed, with_references
from medrules.dsl.format import format_rules
from medrules.edits import entries, settings
from medrules.edits.change import Change
from medrules.edits.pack_files import append_rules, list_text, words_of
from medrules.messages import deferred
from medrules.project.config import CONFIG
from medrules.project.sources import Sources
from medrules.text.lines import split_lines
from medrules.upgrade.stage import Stage


@dataclass(frozen=True)
class Step:
    """One profile, from the old packs to the new. `before` is not to be asked for the text of a file."""

    stage: Stage
    before: Sources
    old: Originals
    new: Originals

    @property
    def sources(self) -> Sources:
        return self.stage.sources(self.before.name)

    def own_blocks(self) -> list[tuple[str, Block]]:
        sources = self.sources
        paths = (file.path for file in sources.rule_files if not sources.project.pack_of(file.path))
        return [(path, block) for path in paths for block in blocks(sources.text(path))]

    def own_lists(self) -> Iterator[tuple[str, str, list[str]]]:
        """The file, name and words of each. An import's lists are written anew by each import."""
        yield from (
            (path, block.name, words_of(block)) for path, block in self.own_blocks() if block.kind == "list"
        )
        for lexicon in self.sources.lexicons:
            if not (self.stage.project.pack_of(lexicon.path) or is_imported(lexicon)):
                for listed in lexicon.lists:
                    yield lexicon.path, listed.name, [word.text for word in listed.words]

    def free_name(self, name: str) -> str:
        sources = self.sources
        taken = {*sources.lists, *sources.patterns, *self.new.rules, *(rule.name for rule in sources.rules)}
        return next(
            free for number in count(1) if (free := f"{name}-{number}".removesuffix("-1")) not in taken
        )

    def rewrite_rules(self, change: Change, rewrite: Callable[[str], str]) -> None:
        for path in dict.fromkeys(path for path, _ in self.own_blocks()):
            if (text := rewrite(change.text(path))) != change.text(path):
                change.set_text(path, text)

    def rename(self, kind: str, old: str, new: str) -> None:
        """In all the project's files that this profile reads."""
        with self.stage.changing() as change:
            self.rewrite_rules(change, lambda text: renamed(text, kind, old, new))
            if kind == "rule":
                _rename_in_settings(change, old, new)
                return
            for lexicon in self.sources.lexicons:
                for listed in lexicon.lists if not change.project.pack_of(lexicon.path) else ():
                    if listed.name == old:
                        _rename_key(change, lexicon.path, listed.at.line, listed.at.column, old, new)


def step_for(stage: Stage, before: Sources, old: Originals) -> Step:
    return Step(stage, before, old, originals_of(stage.sources(before.name)))


def _rename_key(change: Change, path: str, line: int, column: int, old: str, new: str) -> None:
    text = change.text(path)
    lines = split_lines(text)
    lines[line - 1] = lines[line - 1][: column - 1] + lines[line - 1][column - 1 :].replace(old, new, 1)
    change.set_text(path, ("\r\n" if "\r\n" in text else "\n").join(lines))


def _rename_in_settings(change: Change, old: str, new: str) -> None:
    own = change.project.layers[0].settings
    for name, profile in own.profiles.items():
        if old in profile.disable:
            disabled = [new if rule == old else rule for rule in profile.disable]
            settings.assign(change, ("profiles", name, "disable"), disabled)
    for rule, earlier in own.follows.items():
        if old in (rule, earlier):
            settings.assign(change, ("follows", rule), None)
            settings.assign(
                change, ("follows", new if rule == old else rule), new if earlier == old else earlier
            )


def avoid_clashes(step: Step, updated: Collection[str]) -> None:
    """A name that a pack among `updated` has begun to use must not make an override by chance."""
    old, new, project = step.old, step.new, step.stage.project
    defined = [(block.kind, block.name, block) for _, block in step.own_blocks() if block.kind != "list"]
    lists = dict.fromkeys(name for _, name, _ in step.own_lists())
    used = {
        token
        for block in (*old.rules.values(), *old.patterns.values())
        for line in block.meaning
        for token in line
    }
    for kind, name, block in [*defined, *(("list", name, None) for name in lists)]:
        if kind == "rule":
            is_new, theirs = name in new.rules and name not in old.rules, new.rules.get(name)
        else:
            is_new = new.defines(name) and not old.defines(name) and f"@{name}" not in used
            theirs = new.patterns.get(name)
        if kind == "pattern" and name in new.lists:
            step.rename(kind, name, free := step.free_name(f"{name}-local"))
            with step.stage.changing() as change:
                settings.assign(change, ("originals", f"pattern {name}"), None)
            step.stage.note(
                deferred(
                    "@{name} is now a list of the packs, so your pattern is {free}, for your rules only"
                ),
                name=name,
                free=free,
            )
            continue
        if not is_new or f"{kind} {name}" in project.config.originals:
            continue
        pack = project.pack_of(new.homes[name])
        if pack and pack.name in updated and not (block and theirs and block.meaning == theirs.meaning):
            step.rename(kind, name, free := step.free_name(f"{name}-local"))
            step.stage.note(
                deferred("your {kind} {name} is now {free}, as the pack {pack} has taken that name"),
                kind=kind,
                name=name,
                free=free,
                pack=pack.name,
            )


def keep_definitions(step: Step, kept: set[tuple[str, str]]) -> None:
    """Copy what the project's rules refer to, if it is gone or is not the same. `kept` has the copies."""
    while found := next(_broken_references(step, kept), None):
        path, name = found
        copy = step.free_name(f"{name}-kept") if step.new.defines(name) else name
        if name in step.old.patterns:
            text = renamed(step.old.patterns[name].text, "pattern", name, copy)
        else:
            words = step.before.lists.get(name, [])
            from_packs = [word for word in words if copy != name or step.before.project.pack_of(word.at.path)]
            text = format_rules(list_text(copy, (word.text for word in from_packs))).rstrip()
        with step.stage.changing() as change:
            step.rewrite_rules(change, partial(with_references, old=name, new=copy))
            append_rules(change, path, [f"# Kept from an earlier pack.\n{text}"])
        kept.add((path, copy))
        fate = (
            deferred(
                "@{name} is another in the new packs, so your rules use the old one as @{copy}, in {path}"
            )
            if copy != name
            else deferred("@{name} is gone from the packs, so it is now in {path}")
        )
        step.stage.note(fate, name=name, copy=copy, path=path)
    for _, name in _references(step):
        was, now = step.old.patterns.get(name), step.new.patterns.get(name)
        if was and now and was.meaning != now.meaning:
            step.stage.note(
                deferred("your rules use the pattern @{name}, which the new packs have changed"), name=name
            )


def _references(step: Step) -> list[tuple[str, str]]:
    """Each use of a name that the project does not define as a pattern itself, with its file."""
    own = step.own_blocks()
    patterns = {block.name for _, block in own if block.kind == "pattern"}
    tokens = ((path, token) for path, block in own for line in block.meaning for token in line)
    return [(path, token[1:]) for path, token in tokens if token[0] == "@" and token[1:] not in patterns]


def _broken_references(step: Step, kept: set[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    old, new, read = step.old, step.new, step.sources.digests
    copied = {name for path, name in kept if path in read}
    anywhere = {word for words in new.lists.values() for word in words}
    for path, name in _references(step):
        if name in copied:
            continue
        if (name in old.patterns and name not in new.patterns) or (
            name in old.lists
            and (not _is_same_list(step, name) or anywhere & set(old.lists[name]).difference(new.lists[name]))
        ):
            yield path, name


def _is_same_list(step: Step, name: str) -> bool:
    words = set(step.old.lists[name])
    return name in step.new.lists and 2 * len(words.intersection(step.new.lists[name])) >= len(words)


def follow_lists(step: Step, added: list[tuple[str, str, list[str]]]) -> None:
    """Words that were `added` to a pack's list go to the list that has taken over most of its words."""
    stage, old, new = step.stage, step.old, step.new
    for path, name, words in added:
        if name not in old.lists or _is_same_list(step, name):
            continue
        successor = _successor(step, name)
        is_used = any(used == name for _, used in _references(step))
        if successor and not is_used:
            step.rename("list", name, successor)
        elif successor:
            with stage.changing() as change:
                if path.endswith(".rules"):
                    append_rules(change, path, [list_text(successor, words)])
                else:
                    entries.put_words(change, path, successor, words)
        elif name in new.patterns:
            step.rename("list", name, step.free_name(f"{name}-local"))
        if successor:
            stage.note(
                deferred("the list {name} has become {successor}, and your words in {path} went with it"),
                name=name,
                successor=successor,
                path=path,
            )
        elif words and name not in new.lists:
            stage.lose(
                path,
                stage.said(deferred("the packs no longer have the list {name}"), name=name),
                list_text(name, words),
            )
        elif words:
            stage.note(
                deferred("the list {name}, to which {path} adds, now has mostly other words"),
                name=name,
                path=path,
            )


def _successor(step: Step, name: str) -> str | None:
    words = set(step.old.lists[name])
    gained = {
        other: len(words.intersection(now).difference(step.old.lists.get(other, ())))
        for other, now in step.new.lists.items()
    }
    best = max(gained, key=lambda other: (gained[other], -len(step.new.lists[other])), default=None)
    return best if best and 2 * gained[best] > len(words) else None


def follow_removed_words(step: Step) -> None:
    """A word that was taken out of a list stays out of the list that it has moved to."""
    name = step.before.name
    profile = step.stage.project.layers[0].settings.profiles.get(name)
    for listed, words in profile.remove.words.items() if profile and profile.remove else ():
        moved = [
            word
            for word in words
            if word in step.old.lists.get(listed, ()) and word not in step.new.lists.get(listed, ())
        ]
        followed = set()
        with step.stage.changing() as change:
            for other, now in step.new.lists.items():
                if arrived := [
                    word for word in moved if word in now and word not in step.old.lists.get(other, ())
                ]:
                    settings.extend(change, ("profiles", name, "remove", "words", other), arrived)
                    step.stage.note(
                        deferred("{arrived} moved from the list {listed} to {other}, and stays out"),
                        arrived=", ".join(arrived),
                        listed=listed,
                        other=other,
                    )
                    followed.update(arrived)
            if followed:
                left = [word for word in words if word not in followed]
                settings.assign(change, ("profiles", name, "remove", "words", listed), left or None)
        if lost := [word for word in moved if word not in followed]:
            step.stage.note(
                deferred("{config} takes {lost} out of the list {listed}, which no longer has it"),
                config=CONFIG,
                lost=", ".join(lost),
                listed=listed,
            )
