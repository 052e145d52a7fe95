"""A small pack, and a project over it."""

import pytest

import medrules
from medrules.project.config import find_project
from medrules.project.packs import make_pack

SETTINGS = """format = 2
[profiles.default]
rules = ["rules/local.rules", "rules/base/*.rules"]
lexicons = ["lexicons/local.yaml", "lexicons/base/*.yaml"]
cases = ["rules/cases/*.tsv"]
"""
RULES = """# allow-file: cue-conflict
format 1

list absent = "なし" "陰性" "皆無"
pattern doubt = "疑い"

modality absent:
    negation when @absent
    example "[肺炎](negation)なし"

modality doubted:
    suspicion when @doubt | "かも"

modality hoped:
    general when "かも"
"""
TERMS = """concepts:
  - {id: "b:1", name: 肺炎, variants: [肺臓炎], codes: {icd10: "J189"}}
  - {id: "b:2", name: 頭痛, codes: {icd10: "R51"}}
"""
FILES = {
    "medrules.toml": SETTINGS,
    "rules/local.rules": "",
    "lexicons/local.yaml": "",
    "rules/base/cues.rules": RULES,
    "lexicons/base/terms.yaml": TERMS,
    "rules/cases/base.tsv": "text\texpected\n肺炎疑い\t肺炎=suspicion\n",
}


class Ward:
    """`release` replaces text in the pack's source, and publishes it where the project took it from."""

    def __init__(self, folder, cli):
        self.source, self.root, self.zip = folder / "source", folder / "ward", folder / "base.zip"
        self.cli, self.files = cli, dict(FILES)
        self.release()
        self.write("medrules.toml", 'format = 2\npacks = ["base"]\n')
        for path, data in make_pack(find_project(self.source), "base", "1").installed().items():
            self.write(path, data)
        self.write("lexicons/local.yaml", "concepts:\n")

    def release(self, *replacements, files=None):
        for old, new in replacements:
            self.files = {path.replace(old, new): text.replace(old, new) for path, text in self.files.items()}
        for file in [*self.source.rglob("*.*")]:
            file.unlink()
        for path, text in (self.files | (files or {})).items():
            self.write(f"../source/{path}", text)
        self.zip.write_bytes(make_pack(find_project(self.source), "base", "1").zipped())

    def write(self, path, text):
        file = (self.root / path).resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def configure(self, text):
        self.write("medrules.toml", self.read("medrules.toml") + text)

    def run(self, *words, status=0):
        code, out, error = self.cli(*words, "--project", self.root)
        assert code == status, out + error
        return out + error

    def upgrade(self, *replacements, files=None, status=0):
        self.release(*replacements, files=files)
        return self.run("pack", "add", self.zip, "--yes", status=status)

    def found(self, *texts, profile="default"):
        extractor = medrules.load(self.root, profile)
        return [" ".join(mention.modality for mention in extractor(text)) for text in texts]

    def snapshot(self):
        files = (file for file in self.root.rglob("*") if file.is_file() and ".medrules" not in file.parts)
        return {file.relative_to(self.root).as_posix(): file.read_bytes() for file in files}


@pytest.fixture
def ward(tmp_path, cli):
    return Ward(tmp_path, cli)
