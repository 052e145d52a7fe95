"""Which layer is behind a step of the trace: the project, or one of its packs."""

from medrules.dsl import syntax
from medrules.engine import Event
from medrules.messages import tr
from medrules.model.diagnostics import Location
from medrules.project.sources import Sources


def layer_of(sources: Sources, event: Event, text: str) -> str:
    """Empty in a project that has no packs. `text` is what the step matched."""
    project = sources.project
    if not (project.packs and event.at):
        return ""
    said = _name(sources, event.at)
    clauses = (clause for rule in sources.rules if rule.name == event.rule for clause in rule.clauses)
    patterns = (pattern for clause in clauses if clause.at == event.at for pattern in clause.patterns())
    parts = (part for pattern in patterns for part in syntax.written_out(pattern, sources.patterns))
    names = {part.name for part in parts if isinstance(part, syntax.Ref)}
    for override in sources.overrides:
        if (override.kind, override.name) == ("rule", event.rule):
            said += tr(", overriding {layer}", layer=_name(sources, override.original))
        elif override.kind == "pattern" and override.name in names:
            said += tr(", with @{name} from {layer}", name=override.name, layer=_name(sources, override.at))
    key, depth = sources.normaliser.key, project.depth(event.at.path)
    for word in (word for name in sorted(names) for word in sources.lists.get(name, ())):
        if project.depth(word.at.path) < depth and key(word.text) in key(text):
            return said + tr(
                ", with {word} from {layer} at {place}",
                word=word.text,
                layer=_name(sources, word.at),
                place=Location(word.at.path, word.at.line),
            )
    return said


def _name(sources: Sources, at: Location) -> str:
    pack = sources.project.pack_of(at.path)
    return tr("pack {pack}", pack=pack.name) if pack else tr("this project")
