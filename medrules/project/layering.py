"""What a layer does to the packs below it: it replaces rules and patterns, and takes words and terms out."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from medrules.dsl.rules import NamedPattern, Rule, RuleFile
from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Location
from medrules.project.cache import digest
from medrules.project.config import Project
from medrules.project.loader import Loader, Parsed
from medrules.project.settings import Removals

File = TypeVar("File", RuleFile, Lexicon)
Named = TypeVar("Named", Rule, NamedPattern)


class Override(Struct, frozen=True):
    """`kind` is rule or pattern. `original` is where a lower layer defines the same name."""

    kind: str
    name: str
    at: Location
    original: Location


def without_removed(parsed: Parsed[File], removals: Removals, loader: Loader) -> Parsed[File]:
    if removals == Removals():
        return parsed
    taken = msgspec.json.encode(removals, order="sorted")

    def build() -> Parsed[File]:
        file = parsed.content
        lists = []
        for listed in file.lists:
            gone = set(removals.words.get(listed.name, ()))
            # The head of a table's row takes the row with it.
            kept = (word for word in listed.words if gone.isdisjoint([word.text, getattr(word, "under", "")]))
            lists.append(replace(listed, words=tuple(kept)))
        if isinstance(file, RuleFile):
            left = replace(file, lists=tuple(lists))
        else:
            left = replace(file, lists=lists, concepts=list(_concepts_left(file, removals)))
        if left == file:
            return parsed
        return Parsed(digest(parsed.digest.encode(), taken), digest(parsed.meaning.encode(), taken), left)

    version = parsed.digest, parsed.language, taken
    return loader.recent.get(("removed", parsed.content.path), version, build)


def _concepts_left(lexicon: Lexicon, removals: Removals) -> Iterator[Concept]:
    removed = set(removals.concepts)
    for concept in lexicon.concepts:
        if concept.id not in removed and concept.name not in removed:
            gone = removals.variants.get(concept.id, ()) + removals.variants.get(concept.name, ())
            kept = tuple(variant for variant in concept.variants if variant not in gone)
            yield replace(concept, variants=kept) if gone else concept


def override_rules(project: Project, files: list[RuleFile]) -> tuple[list[RuleFile], list[Override]]:
    """A rule that replaces another moves to its place, so that an edit does not change which wins a tie."""
    follows = project.config.follows
    if not (project.packs or follows):
        return files, []
    rules = _replaced(project, [rule for file in files for rule in file.rules])
    patterns = _replaced(project, [pattern for file in files for pattern in file.patterns])
    moved = {rule.at for rule in rules.values() if rule.name not in follows}
    # Where two packs have the rule, it takes the place of the first.
    first = {rule.at: original for original, rule in reversed(rules.items())}
    arrived = {first[at]: rules[first[at]] for at in moved}
    placed = [
        [
            arrived.get(rule.at, rule)
            for rule in file.rules
            if rule.at in arrived or not (rule.at in rules or rule.at in moved)
        ]
        for file in files
    ]
    in_force = [
        replace(
            file,
            rules=tuple(in_file),
            patterns=tuple(named for named in file.patterns if named.at not in patterns),
        )
        for file, in_file in zip(files, _following(placed, follows), strict=True)
    ]
    overrides = [Override("rule", rule.name, rule.at, original) for original, rule in rules.items()]
    overrides += [Override("pattern", named.name, named.at, original) for original, named in patterns.items()]
    return in_force, overrides


def _replaced(project: Project, definitions: list[Named]) -> dict[Location, Named]:
    """By the place of each definition that a higher layer replaces, the highest of that name."""
    depths = {path: project.depth(path) for path in {definition.at.path for definition in definitions}}
    highest: dict[str, Named] = {}
    for definition in sorted(definitions, key=lambda definition: depths[definition.at.path]):
        highest.setdefault(definition.name, definition)
    return {
        definition.at: highest[definition.name]
        for definition in definitions
        if depths[definition.at.path] > depths[highest[definition.name].at.path]
    }


def _following(placed: list[list[Rule]], follows: dict[str, str]) -> list[list[Rule]]:
    """A rule stays where it is if the one that it follows is not there, or follows it in turn."""
    names = {rule.name for rules in placed for rule in rules}

    def moves(rule: Rule) -> bool:
        name = rule.name
        for _ in range(len(follows) + 1):
            if follows.get(name) not in names:
                return name != rule.name
            name = follows[name]
        return False

    followers: dict[str, list[Rule]] = defaultdict(list)
    for rule in (rule for rules in placed for rule in rules if moves(rule)):
        followers[follows[rule.name]].append(rule)

    def with_followers(rules: list[Rule]) -> Iterator[Rule]:
        for rule in rules:
            yield rule
            yield from with_followers(followers.pop(rule.name, []))

    return [list(with_followers([rule for rule in rules if not moves(rule)])) for rules in placed]
