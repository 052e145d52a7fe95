"""What a profile's packs define, before the project overrides any of it."""

from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec.structs import replace

from medrules.dsl.blocks import Block, blocks
from medrules.lexicon.model import Concept
from medrules.project.cache import digest
from medrules.project.sources import Sources


@dataclass
class Originals:
    """`rules` are in order of precedence. `homes` has the file of each rule, pattern and list, by name."""

    rules: dict[str, Block] = field(default_factory=dict)
    patterns: dict[str, Block] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    concepts: list[Concept] = field(default_factory=list)
    homes: dict[str, str] = field(default_factory=dict)

    def defines(self, name: str) -> bool:
        """Whether `@name` means something."""
        return name in self.lists or name in self.patterns


def originals_of(sources: Sources) -> Originals:
    project, loader, found = sources.project, sources.loader, Originals()
    for path in (file.path for file in sources.rule_files if project.pack_of(file.path)):
        for listed in loader.rule_file(project.root, path, {}).content.lists:
            found.lists.setdefault(listed.name, []).extend(word.text for word in listed.words)
        text = sources.text(path)
        for block in loader.recent.get(("blocks", path), text, partial(blocks, text)):
            table = {"rule": found.rules, "pattern": found.patterns}.get(block.kind, {})
            if block.name not in table or project.depth(path) < project.depth(found.homes[block.name]):
                table[block.name], found.homes[block.name] = block, path
    for path in (file.path for file in sources.lexicons if project.pack_of(file.path)):
        lexicon = loader.lexicon(project.root, path, {}).content
        found.concepts += lexicon.concepts
        for words in lexicon.lists:
            found.lists.setdefault(words.name, []).extend(word.text for word in words.words)
            found.homes[words.name] = path
    return found


def fingerprint(original: Block | Concept) -> str:
    said = replace(original, line=0, note="") if isinstance(original, Concept) else original.meaning
    return digest(msgspec.json.encode(said))[:10]
