"""Projects made by really installing the release, and edited at random. MEDRULES_TRIALS sets how many."""

import io
import json
import os
import random
import re
import runpy
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

import medrules
from medrules.dsl.blocks import blocks, with_blocks
from medrules.edits.pack_files import words_of
from medrules.lexicon.reader import parse_lexicon
from medrules.project.config import find_project
from medrules.project.packs import shipped_pack
from medrules.upgrade.format_1 import RELEASE_FILES, release_pack
from medrules.upgrade.plan import planned, undo

pytestmark = pytest.mark.heavy

COMMIT = "78766f4"
TRIALS = int(os.environ.get("MEDRULES_TRIALS", "3"))


@pytest.fixture(scope="module")
def release(root, tmp_path_factory):
    """Runs a command of the installed release in a folder, and returns its output."""
    folder = tmp_path_factory.mktemp("release")
    archive = ["git", "archive", "-o", folder / "source.zip", COMMIT]
    if not shutil.which("git") or subprocess.run(archive, cwd=root, capture_output=True).returncode:
        pytest.skip(f"needs a git clone that has the commit {COMMIT}")
    zipfile.ZipFile(folder / "source.zip").extractall(folder / "source")
    install = ["pip", "install", "--no-deps", "--target", folder / "site", folder / "source"]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)

    def run(where, *words):
        environment = {
            **os.environ,
            "PYTHONPATH": str(folder / "site"),
            "MEDRULES_CACHE": str(folder / "cache"),
        }
        command = [sys.executable, "-m", "medrules", *map(str, words)]
        done = subprocess.run(command, cwd=where, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


class Curator:
    """Each edit notes in `proofs` a text, and what must be true of its mentions after the upgrade."""

    def __init__(self, root, seed):
        self.root, self.chance, self.proofs, self.kept = root, random.Random(seed), [], []
        self.used = set()

    def word(self):
        return "ヴォ" + "".join(self.chance.choices("カキクケコサシスセソタチツテト", k=5))

    def pick(self, pattern):
        return self.chance.choice(sorted(self.root.glob(pattern)))

    def rewrite(self, file, change):
        text = change(file.read_text(encoding="utf-8"))
        file.write_bytes(text.encode())

    def block(self, wanted):
        found = [
            (file, block)
            for file in sorted(self.root.glob("rules/default/*.rules"))
            for block in blocks(file.read_text(encoding="utf-8"))
            if wanted(block) and block.name not in self.used
        ]
        file, block = self.chance.choice(found)
        self.used.add(block.name)
        return file, block

    def replace(self, file, block, new):
        self.rewrite(file, lambda text: with_blocks(text, {block: new}))

    def entry(self):
        file = self.pick("lexicons/terms/*.yaml")
        concepts = parse_lexicon(file.read_text(encoding="utf-8"), "").concepts
        concept = self.chance.choice(
            [c for c in concepts if c.variants and c.codes and c.id not in self.used]
        )
        self.used.add(concept.id)
        return file, concept

    def change_entry(self, file, concept, change):
        self.rewrite(
            file, lambda text: text.replace(line := text.split("\n")[concept.line - 1] + "\n", change(line))
        )

    def finds(self, word):
        self.proofs.append((word, lambda found: [mention.text for mention in found] == [word]))

    def add_rule(self):
        """It refers to a list or a pattern of the release, whatever becomes of that."""
        _, named = self.block(lambda block: block.kind != "rule")
        file, block = self.block(lambda block: block.kind == "rule")
        word = self.word()
        rule = f'match own-{len(self.proofs)} -> disease:\n    "{word}" | "{self.word()}" @{named.name}'
        self.replace(file, block, f"{block.text}\n\n# {word}\n{rule}")
        self.kept.append(f"# {word}")
        self.finds(word)

    def edit_rule(self):
        file, block = self.block(lambda block: block.statements[0][0] == "match")
        self.replace(file, block, f'{block.text}\n    "{(word := self.word())}"')
        self.finds(word)

    def edit_pattern(self):
        file, block = self.block(lambda block: block.kind == "pattern")
        self.replace(file, block, f'{block.text}\n    | "{(word := self.word())}"')
        self.kept.append(word)

    def delete_rule(self):
        file, block = self.block(lambda block: block.statements[0][0] in ("exclude", "concat", "modality"))
        self.replace(file, block, "")
        self.proofs.append(
            (block.text, lambda found: all(block.name not in mention.rules for mention in found))
        )

    def move_rule(self):
        file, block = self.block(lambda block: block.statements[0][0] == "modality")
        self.replace(file, block, "")
        target = self.chance.choice([file, self.root / "rules/local.rules"])
        self.rewrite(target, lambda text: f"{text}\n{block.text}\n")

    def edit_list(self):
        file, block = self.block(lambda block: block.kind == "list" and len(words_of(block)) > 2)
        self.replace(
            file, block, block.text.replace(f'"{words_of(block)[-1]}"', f'"{(word := self.word())}"')
        )
        self.kept.append(word)

    def add_cue(self):
        word = self.word()
        self.rewrite(
            self.root / "lexicons/words/predicates.yaml",
            lambda text: re.sub(r"( resolved:\s*\[\s*)", rf"\1{word}, ", text),
        )
        self.proofs.append((f"発熱は{word}。", lambda found: found[0].modality == "negation"))

    def add_term(self):
        word = self.word()
        self.rewrite(
            self.pick("lexicons/terms/*.yaml"),
            lambda text: f'{text}  - {{id: "{word}", name: {word}}}  # {word}!\n',
        )
        self.kept.append(f"# {word}!")
        self.finds(word)

    def add_variant(self):
        word = self.word()
        self.change_entry(*self.entry(), lambda line: line.replace("variants: [", f"variants: [{word}, "))
        self.proofs.append((word, lambda found: found[0].concept.codes))

    def recode(self):
        file, concept = self.entry()
        self.change_entry(file, concept, lambda line: re.sub(r'icd10: "\w+"', 'icd10: "U999"', line))
        self.proofs.append((concept.name, lambda found: found[0].concept.codes["icd10"] == "U999"))

    def remove_entry(self):
        file, concept = self.entry()
        self.change_entry(file, concept, lambda _: "")
        self.proofs.append(
            (concept.name, lambda found: all(not m.concept or m.concept.id != concept.id for m in found))
        )

    def delete_lexicon(self):
        # `add_cue` needs 発熱.
        if (file := self.pick("lexicons/terms/*.yaml")).name != "symptoms.yaml":
            file.unlink()

    def fold(self):
        word = self.word()
        self.rewrite(
            self.root / "lexicons/folding.yaml",
            lambda text: text.replace("  variants:\n", f"  variants:\n    - {{to: 頭痛, from: [{word}]}}\n"),
        )
        self.finds(word)

    def add_case(self):
        self.rewrite(
            self.pick("rules/cases/*.tsv"), lambda text: f"{text}own\t{(word := self.word())}\t{word}=none\n"
        )
        self.kept.append("own\tヴォ")

    def add_folder(self):
        word, folder = self.word(), f"rules/ward{len(self.proofs)}"
        (self.root / folder).mkdir()
        (self.root / folder / "a.rules").write_bytes(f'match {word} -> disease:\n    "{word}"\n'.encode())
        after = self.chance.choice(['    "rules/local.rules",\n', '    "rules/default/*.rules",\n'])
        self.rewrite(
            self.root / "medrules.toml", lambda text: text.replace(after, f'{after}    "{folder}/*.rules",\n')
        )
        self.finds(word)

    def work(self):
        edits = [
            self.add_rule,
            self.edit_rule,
            self.edit_pattern,
            self.delete_rule,
            self.move_rule,
            self.edit_list,
        ]
        edits += [self.add_cue, self.add_term, self.add_variant, self.recode, self.remove_entry, self.fold]
        edits += [self.add_case, self.add_folder]
        if self.chance.random() < 0.3:
            self.delete_lexicon()
        for edit in self.chance.choices(edits, k=14):
            edit()
        profiles = (
            '\n# For the ward.\n[profiles.ward]\nextends = "default"\ndisable = ["{}"]\n[profiles.picked]\n'
        )
        profiles += 'rules = ["rules/common/*.rules", "rules/default/*.rules"]\n'
        profiles += (
            'lexicons = ["lexicons/folding.yaml", "lexicons/words/*.yaml", "lexicons/terms/signs.yaml"]\n'
        )
        off = self.block(lambda block: block.statements[0][0] == "exclude")[1].name
        if (self.root / "lexicons/terms/signs.yaml").exists():
            self.rewrite(self.root / "medrules.toml", lambda text: text + profiles.format(off))
            self.kept.append("# For the ward.")
        file = self.pick("rules/default/*.rules")
        file.write_bytes(file.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))


def snapshot(root):
    files = (file for file in root.rglob("*") if file.is_file() and ".medrules" not in file.parts)
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def decisions(root, texts):
    return [
        [(m.start, m.end, m.modality, m.concept and (m.concept.id, dict(m.concept.codes))) for m in mentions]
        for mentions in medrules.load(root).pipe(texts)
    ]


def test_the_shipped_copy_of_the_release_is_what_git_has(release, root):
    def files(data):
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            return {member.name: archive.extractfile(member).read() for member in archive}

    made = runpy.run_path(str(root / "tools/release_files.py"))["release_archive"]()
    assert files(made) == files(RELEASE_FILES.read_bytes())


@pytest.mark.parametrize("seed", range(TRIALS))
def test_edits_survive(release, tmp_path, seed):
    root = tmp_path / "project"
    release(tmp_path, "init", root)
    curator = Curator(root, seed)
    curator.work()
    rows = release_pack().files["rules/cases/more-sentences.tsv"].decode().splitlines()[1:]
    texts = [row.split("\t")[1].replace("\\n", "\n") for row in rows] + [text for text, _ in curator.proofs]
    notes = tmp_path / "notes.jsonl"
    notes.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    released = [
        [
            (
                m["start"],
                m["end"],
                m["modality"],
                m["concept"] and (m["concept"]["id"], m["concept"]["codes"]),
            )
            for m in mentions
        ]
        for mentions in (
            json.loads(line)["mentions"] for line in release(root, "extract", notes).splitlines()
        )
    ]
    assert decisions(root, texts) == released
    with planned(find_project(root), []) as plan:
        assert decisions(plan.stage.project.root, texts) == released

    before = snapshot(root)
    with planned(find_project(root), [shipped_pack()]) as plan:
        plan.commit()
    print(*(f"not carried: {loss.reason}" for loss in plan.stage.losses), sep="\n")
    extractor = medrules.load(root)
    for text, holds in curator.proofs:
        assert holds(extractor(text)), (text, extractor(text))
    own = "".join(
        data.decode("utf-8") for path, data in snapshot(root).items() if not path.startswith("packs/")
    )
    assert [text for text in curator.kept if text not in own] == []
    assert len(own) < 60_000
    undo(find_project(root))
    assert snapshot(root) == before


def test_imports_decisions_and_models_survive(release, tmp_path, root, cli):
    pytest.importorskip("pycrfsuite")
    folder, model, notes = tmp_path / "project", tmp_path / "a.model", root / "examples/ward-notes.jsonl"
    release(tmp_path, "init", folder)
    (tmp_path / "ward.csv").write_text("病名,ICD10\nヴォカキ熱,A99\n", encoding="utf-8")
    release(folder, "import", tmp_path / "ward.csv", "--as", "table")
    release(folder, "propose", notes)
    first = json.loads(release(folder, "review", "--list", "--format", "json"))
    proposal = (first["proposals"] if isinstance(first, dict) else first)[0]["id"]
    release(folder, "review", "--accept", proposal, "--by", "curator")
    release(folder, "train", root / "examples/gold.xml", "-o", model)
    before = snapshot(folder)
    status, _, said = cli("extract", notes, "--tagger", model, "--project", folder)
    assert status == 0 and "train it again" not in said

    assert cli("upgrade", notes, "--yes", "--project", folder)[0] == 0
    own = {path: data for path, data in snapshot(folder).items() if not path.startswith("packs/")}
    changed = {path for path, data in own.items() if data != before.get(path)}
    assert changed <= {"medrules.toml", ".gitignore", "upgrade-notes.md"}
    assert {"review/decisions.jsonl", "lexicons/approved.yaml", "lexicons/imported/ward.yaml"} <= own.keys()
    assert medrules.load(folder)("ヴォカキ熱")[0].concept.codes["icd10"] == "A99"
    assert cli("extract", notes, "--tagger", model, "--project", folder)[0] == 0
    assert cli("review", "--undo", proposal, "--by", "curator", "--project", folder)[0] == 0


def test_a_label_of_one_profile_stays_out_of_the_others(tmp_path):
    with tarfile.open(RELEASE_FILES) as archive:
        for member in archive:
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    settings = (tmp_path / "medrules.toml").read_text(encoding="utf-8")
    settings = settings.replace('"dose"]', '"dose", "aid"]', 1).replace(
        '["disease"]', '["disease", "aid"]', 1
    )
    (tmp_path / "medrules.toml").write_text(settings, encoding="utf-8")
    with planned(find_project(tmp_path), []) as plan:
        project = plan.stage.project
        assert project.packs
        assert [name for name in project.config.profiles if "aid" in project.profile(name).labels] == [
            "default"
        ]
