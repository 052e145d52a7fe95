"""All that another process needs to extract exactly as this one would."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from medrules.dsl.syntax import RuleFile
from medrules.engine.extractor import Extractor
from medrules.lexicon.model import Lexicon
from medrules.model.results import Mention
from medrules.project.config import Config, Profile, Project
from medrules.project.sources import Sources

Extract = Callable[[str], list[Mention]]


class _Parsed(msgspec.Struct, array_like=True):
    config: Config
    name: str
    profile: Profile
    rule_files: list[RuleFile]
    lexicons: list[Lexicon]
    digests: dict[str, str]
    overlay: dict[str, str]


@dataclass(frozen=True)
class Spec:
    """Pickles with its parsed rules, so a worker reads no project file and no edit can reach it.

    `adapt` puts something else, such as a tagger, in front of the extractor. It must pickle too: use a
    `functools.partial` of a module-level function, holding the model's bytes. `ruleset` then has to cover it.
    """

    sources: Sources
    ruleset: str
    adapt: Callable[[Extractor], Extract] | None = None

    def build(self) -> Extract:
        extractor = Extractor(self.sources)
        return self.adapt(extractor) if self.adapt else extractor

    def __reduce__(self) -> tuple[object, ...]:
        it = self.sources
        parsed = _Parsed(
            it.project.config, it.name, it.profile, it.rule_files, it.lexicons, it.digests, dict(it.overlay)
        )
        # MessagePack is several times as fast as pickle on a large lexicon.
        return _restore, (msgspec.msgpack.encode(parsed), self.ruleset, self.adapt)


def make_spec(sources: Sources) -> Spec:
    """Raises if the profile has errors: only this process can show the lines that they are on."""
    if sources.diagnostics:
        Extractor(sources)
    return Spec(sources, sources.ruleset)


def _restore(data: bytes, ruleset: str, adapt: Callable[[Extractor], Extract] | None) -> Spec:
    it = msgspec.msgpack.decode(data, type=_Parsed)
    project = Project(Path(), it.config, read_only=True)
    sources = Sources(project, it.name, it.profile, it.rule_files, it.lexicons, it.digests, it.overlay)
    vars(sources)["diagnostics"] = []  # `make_spec` has looked already.
    return Spec(sources, ruleset, adapt)
