"""Keeping a project's overrides of rules in force when newer packs rename, change or drop the originals."""

from medrules.check.originals import Originals, fingerprint
from medrules.dsl.blocks import Block, comments, with_blocks
from medrules.edits import overrides, settings
from medrules.edits.pack_files import append_rules
from medrules.messages import deferred
from medrules.project.config import CONFIG
from medrules.project.sources import Sources
from medrules.upgrade.names import Step
from medrules.upgrade.stage import Stage


def record_originals(stage: Stage, sources: Sources, originals: Originals) -> None:
    """For overrides that were written by hand, while the packs that they were written for are still here."""
    own = stage.project.layers[0].settings.profiles.get(sources.name)
    names = [("rule", name) for name in own.disable] if own else []
    names += [
        (found.kind, found.name) for found in sources.overrides if not stage.project.pack_of(found.at.path)
    ]
    with stage.changing() as change:
        for kind, name in names:
            original = (originals.rules if kind == "rule" else originals.patterns).get(name)
            if original and f"{kind} {name}" not in stage.project.config.originals:
                overrides.record_original(change, original)


def follow_rules(step: Step) -> None:
    old, new = step.old, step.new
    for path, block in step.own_blocks():
        header = block.statements[0]
        parent = header[header.index("extends") + 1] if "extends" in header[2:] else ""
        if (
            parent in old.rules
            and parent not in new.rules
            and all(parent != other.name for _, other in step.own_blocks())
        ):
            with step.stage.changing() as change:
                append_rules(change, path, [old.rules[parent].text])
            step.stage.note(
                deferred("the template {parent} is gone from the packs, so it is now in {path}"),
                parent=parent,
                path=path,
            )
    for _, block in step.own_blocks():
        if block.kind == "rule" and block.name in old.rules and block.name not in new.rules:
            _follow_gone_original(step, block.name)
    for path, block in step.own_blocks():
        was, now = (
            (side.rules if block.kind == "rule" else side.patterns).get(block.name) for side in (old, new)
        )
        if block.kind != "list" and was and now and now.meaning not in (was.meaning, block.meaning):
            _follow_changed_original(step, path, block, was, now)
    _follow_disabled(step)
    for name, earlier in step.stage.project.layers[0].settings.follows.items():
        if earlier in old.rules and earlier not in step.new.rules:
            _place(step, name)


def _new_name(step: Step, name: str) -> str | None:
    """Of a rule that has only been renamed."""
    body = step.old.rules[name].body
    return next(
        (
            other
            for other, block in step.new.rules.items()
            if other not in step.old.rules and block.body == body
        ),
        None,
    )


def _move_record(step: Step, name: str, original: Block | None) -> None:
    with step.stage.changing() as change:
        settings.assign(change, ("originals", f"rule {name}"), None)
        if original:
            overrides.record_original(change, original)


def _follow_gone_original(step: Step, name: str) -> None:
    if new_name := _new_name(step, name):
        step.rename("rule", name, new_name)
        _move_record(step, name, step.new.rules[new_name])
        step.stage.note(
            deferred("the rule {name} is now called {new_name}, and so is your override of it"),
            name=name,
            new_name=new_name,
        )
    else:
        _place(step, name)
        step.stage.note(
            deferred("the rule {name}, which you override, is gone from the packs; yours stays in force"),
            name=name,
        )


def _follow_changed_original(step: Step, path: str, own: Block, was: Block, now: Block) -> None:
    if own.meaning != was.meaning:
        step.stage.note(
            deferred("the new packs have changed the {kind} {value}; yours in {path} still replaces it"),
            kind=own.kind,
            value=own.name,
            path=path,
        )
        return
    # The curator added only examples or comments, or moved it.
    remarks = [
        comment for comment in comments(own.text) if comment not in comments(f"{was.text}\n{now.text}")
    ]
    examples = [
        f"    {' '.join(line)}" for line in own.statements if line not in was.statements + now.statements
    ]
    with step.stage.changing() as change:
        change.set_text(
            path, with_blocks(change.text(path), {own: "\n".join([*remarks, now.text, *examples])})
        )
        settings.assign(change, ("originals", f"{own.kind} {own.name}"), [fingerprint(now)])
    step.stage.note(
        deferred("your {kind} {value} in {path} has the new packs' clauses, with your examples"),
        kind=own.kind,
        value=own.name,
        path=path,
    )


def _follow_disabled(step: Step) -> None:
    name = step.before.name
    profile = step.stage.project.layers[0].settings.profiles.get(name)
    defined = {rule.name for file in step.sources.rule_files for rule in file.rules}
    disabled = list(profile.disable) if profile else []
    for rule in [rule for rule in disabled if rule in step.old.rules and rule not in defined]:
        new_name = _new_name(step, rule)
        disabled = [other for other in disabled if other != rule]
        disabled += [new_name] if new_name else []
        with step.stage.changing() as change:
            settings.assign(change, ("profiles", name, "disable"), disabled or None)
        _move_record(step, rule, step.new.rules.get(new_name or ""))
        if new_name:
            step.stage.note(
                deferred("the rule {rule} is now called {new_name}, and stays switched off"),
                rule=rule,
                new_name=new_name,
            )
        else:
            reason = step.stage.said(
                deferred(
                    "profile {name} switched off the rule {rule}, which is gone; another may now do its work"
                ),
                name=name,
                rule=rule,
            )
            step.stage.lose(CONFIG, reason, step.old.rules[rule].text)


def _place(step: Step, name: str) -> None:
    """Put a rule after the nearest that stood above it and is still there."""
    order = [rule.name for file in step.before.rule_files for rule in file.rules]
    present = {rule.name for file in step.sources.rule_files for rule in file.rules}
    above = reversed(order[: order.index(name)] if name in order else [])
    candidates = (
        rule if rule in present or rule not in step.old.rules else _new_name(step, rule) for rule in above
    )
    if earlier := next((rule for rule in candidates if rule in present), None):
        with step.stage.changing() as change:
            settings.assign(change, ("follows", name), earlier)
