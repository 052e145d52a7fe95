from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred, tr
from medrules.project.config import PACK_CONFIG, PACKS
from medrules.project.packs import edited_files


def find(profile: CheckedProfile) -> Findings:
    project = profile.loaded.project
    if profile.edited is not None:
        return
    at = project.problem(LINT.name, "", "packs").at
    for path in edited_files(project):
        hint = tr("run `medrules upgrade`, which makes overrides of the edits and restores the file")
        yield LINT.finding(tr("{path} has been edited or deleted", path=path), at, hint)
    listed = {layer.prefix + path for layer in project.layers if layer.pack for path in layer.pack.files}
    for file in sorted((project.root / PACKS).rglob("*")):
        path = file.relative_to(project.root).as_posix()
        if file.suffix in (".rules", ".yaml") and path not in listed and path not in profile.loaded.digests:
            hint = tr(
                "move it to your own rules/ or lexicons/: only what a {pack_config} lists is read here",
                pack_config=PACK_CONFIG,
            )
            yield LINT.finding(tr("{path} is in none of the project's packs", path=path), at, hint)


_RULE = 'modality absent:\n    negation when "なし"\n'
LINT = Lint(
    "MR604",
    "edited-pack",
    "warning",
    deferred(
        "A file under `packs/` has been edited, deleted or added. A pack is read-only, so that its version "
        "says what it holds."
    ),
    ExampleProject(other=("packs/medrules/rules/absent.rules", _RULE)),
    ExampleProject(other=("rules/absent.rules", _RULE)),
    find,
)
