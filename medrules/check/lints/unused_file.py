from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.project_files import listed_files
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Location
from medrules.project.config import CONFIG

# Notepad adds .txt, and .yml is as usual as .yaml.
_LOOKS_LIKE = {"rules": ("*.rules", "*.rule", "*.rules.txt"), "lexicons": ("*.yaml", "*.yml", "*.yaml.txt")}


def find(profile: CheckedProfile) -> Findings:
    project = profile.sources.project
    if profile.edited is not None:
        return
    listed = {path for paths in listed_files(project) for path in paths}
    for folder, patterns in _LOOKS_LIKE.items():
        for file in sorted((project.root / folder).rglob("*")):
            path = file.relative_to(project.root).as_posix()
            hidden = any(part[0] in ".~_" for part in path.split("/"))
            if path not in listed and not hidden and file.is_file() and any(map(file.match, patterns)):
                hint = tr(
                    "add it to a profile's `{folder}` in {config}, or move it to a folder listed there",
                    folder=folder,
                    config=CONFIG,
                )
                yield LINT.finding(tr("no profile reads this file"), Location(path), hint)


_RULE = 'modality absent:\n    negation when "なし"\n'
LINT = Lint(
    "MR601",
    "unused-file",
    "warning",
    deferred(
        "A rule file under `rules/`, or a lexicon under `lexicons/`, is in no profile. Start a draft's name "
        "with `_`."
    ),
    ExampleProject(other=("rules/ward/absent.rules", _RULE)),
    ExampleProject(other=("rules/absent.rules", _RULE)),
    find,
)
