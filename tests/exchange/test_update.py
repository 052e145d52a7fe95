import json
import shutil

import pytest

import medrules
from medrules.project import journal

PNEUMONIA, GASTRITIS, COUGH = (
    ("0000001", "肺炎", "J189"),
    ("0000002", "胃炎", "K297"),
    ("0000003", "咳", "R05"),
)
HEADACHE = ("0000004", "頭痛", "R51")


@pytest.fixture
def release(run, files):
    def release(date, *diseases, options=(), status=0):
        return run("import", files.master(date, *diseases), "--as", "ssk-disease", *options, status=status)

    return release


@pytest.fixture
def edit(small):
    def edit(old, new, encoding="utf-8"):
        path = small / "lexicons/imported/ssk-disease.yaml"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_bytes(text.replace(old, new).encode(encoding))

    return edit


def summary(lexicon):
    return {concept.name: (concept.codes.get("icd10"), *concept.variants) for concept in lexicon.concepts}


def test_an_update_shows_and_makes_its_changes(release, imported, snapshot, small):
    release("20240101", PNEUMONIA, GASTRITIS, COUGH)
    newer = ("20240601", ("0000001", "肺炎", "J180"), ("0000003", "咳嗽", "R05"), HEADACHE)
    before = snapshot()
    shown = release(*newer, options=["--dry-run"])
    assert snapshot() == before
    assert "Since release 20240101: 1 added, 1 removed, 1 recoded, 1 renamed" in shown
    assert "肺炎  icd10: J189 -> J180" in shown
    release(*newer)
    lexicon = imported("ssk-disease")
    assert summary(lexicon) == {"肺炎": ("J180",), "咳嗽": ("R05",), "頭痛": ("R51",)}
    assert (lexicon.source["name"], lexicon.source["release"]) == ("ssk-disease", "20240601")
    assert len(list((small / "lexicons/imported/baseline").iterdir())) == 1


def test_the_same_file_twice_changes_nothing(release, snapshot, edit):
    release("20240101", PNEUMONIA, GASTRITIS)
    edit("name: 肺炎,", "name: 肺炎,   variants: [はいえん],")
    before = snapshot()
    assert "is up to date" in release("20240101", PNEUMONIA, GASTRITIS)
    assert snapshot() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932"])
def test_edits_inside_the_imported_file_survive_updates(release, imported, edit, small, encoding):
    release("20240101", PNEUMONIA, GASTRITIS, COUGH, HEADACHE)
    edit("name: 肺炎,", "name: 肺炎, variants: [肺臓炎],")
    edit('"K297"', '"K295"')
    edit("name: 咳,", "name: 咳, note: 院内で使う,")
    edit("concepts:\n", "concepts:\n  # 当院で追加した病名です\n  - id: ours\n    name: 院内肺炎\n", encoding)
    shown = release("20240601", ("0000001", "肺炎", "J180"), ("0000002", "胃炎", "K296"))
    release("20250101", ("0000001", "肺炎", "J181"), ("0000002", "胃炎", "K299"))
    assert summary(imported("ssk-disease")) == {
        "院内肺炎": (None,),
        "肺炎": ("J181", "肺臓炎"),
        "胃炎": ("K295",),
        "咳": ("R05",),
    }
    assert "icd10: K296 -> K295" in shown
    assert "咳  edited by you, and no longer in the release" in shown
    assert "# 当院で追加した病名です" in (small / "lexicons/imported/ssk-disease.yaml").read_text(encoding)


def test_a_removed_term_stays_removed(release, run, imported):
    release("20240101", PNEUMONIA, GASTRITIS)
    run("lexicon", "remove", "胃炎")
    release("20240101", PNEUMONIA, GASTRITIS)
    release("20240601", PNEUMONIA, GASTRITIS, COUGH)
    release("20250101", PNEUMONIA, COUGH)
    release("20250601", PNEUMONIA, ("0000009", "胃炎", "K297"), COUGH)
    assert list(summary(imported("ssk-disease"))) == ["肺炎", "咳"]


def test_a_removed_variant_stays_removed(run, files, imported):
    run("import", files.write("own.csv", "用語,標準病名\nせき,咳\n咳嗽,咳\n"), "--as", "table")
    run("lexicon", "remove", "せき")
    run("import", files.write("own.csv", "用語,標準病名\nせき,咳\n咳嗽,咳\n咳き,咳\n"), "--as", "table")
    assert summary(imported("own")) == {"咳": (None, "咳嗽", "咳き")}


def test_local_variants_overrides_and_exclusions_survive(release, run, small):
    release("20240101", PNEUMONIA, GASTRITIS, COUGH, HEADACHE)
    run("lexicon", "add", "肺臓炎", "--variant-of", "肺炎")
    run("lexicon", "add", "ズツウ", "--variant-of", "ssk:0000004")
    run("lexicon", "add", "胃炎", "--code", "K29.5")
    run("lexicon", "exclude", "咳")
    shown = release("20240601", ("0000001", "肺炎", "J180"), ("0000002", "胃炎", "K296"), COUGH)
    found = [
        (mention.text, mention.concept.codes["icd10"]) for mention in medrules.load(small)("肺臓炎と胃炎と咳")
    ]
    assert found == [("肺臓炎", "J180"), ("胃炎", "K295")]
    assert "頭痛  lexicons/local.yaml:" in shown


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize("step", [1, 2, 4])
@pytest.mark.parametrize("first", [True, False])
def test_an_interrupted_import_leaves_the_project_as_it_was(
    release, snapshot, monkeypatch, failure, step, first
):
    if not first:
        release("20240101", PNEUMONIA)
    before = snapshot()
    write, steps = journal.write_atomically, iter(range(99))

    def failing(path, data):
        if next(steps) == step:
            raise failure
        write(path, data)

    monkeypatch.setattr(journal, "write_atomically", failing)
    release("20240601", PNEUMONIA, COUGH, status=2 if isinstance(failure, OSError) else 130)
    assert snapshot() == before


def test_a_lost_baseline_never_costs_an_edit(release, edit, imported, small):
    baselines = small / "lexicons/imported/baseline"
    release("20240101", PNEUMONIA)
    shutil.rmtree(baselines)
    assert "1 added" in release("20240601", PNEUMONIA, COUGH)
    edit('"J189"', '"J180"')
    next(baselines.iterdir()).write_bytes(b"damaged")
    assert "import b_20240601.txt again first" in release("20250101", PNEUMONIA, status=2)
    release("20240601", PNEUMONIA, COUGH)
    release("20250101", PNEUMONIA)
    assert summary(imported("ssk-disease")) == {"肺炎": ("J180",)}


def test_losing_most_entries_needs_force(release, imported):
    release("20240101", *((f"{number:07}", f"第{number}型の肺炎", "") for number in range(1, 30)))
    assert "would remove 28 of the 29" in release("20240601", PNEUMONIA, status=2)
    release("20240601", PNEUMONIA, options=["--force"])
    assert len(imported("ssk-disease").concepts) == 1


@pytest.mark.parametrize(
    ("kind", "header", "options"),
    [("table", "用語\n", []), ("list", "", []), ("table", "用語,番号\n", ["--id", "番号"])],
)
def test_an_unrelated_file_of_the_same_name_is_no_update(
    run, files, imported, snapshot, kind, header, options
):
    def terms(folder, *words, more=(), status=0):
        rows = (f"{word},{number}" if options else word for number, word in enumerate(words))
        path = files.write(f"{folder}/terms.csv", header + "\n".join(rows))
        return run("import", path, "--as", kind, *options, *more, status=status)

    terms("ward", "肺炎", "胃炎", "咳")
    before = snapshot()
    assert "--name" in terms("clinic", "骨折", status=2)
    assert "--name" in terms("clinic", "骨折", "捻挫", "咳", status=2)
    assert "--name" in terms("clinic", "肺炎", "咳", *(f"第{number}病" for number in range(50)), status=2)
    assert "--name" in terms("clinic", "骨折", more=["--dry-run"])
    assert snapshot() == before
    terms("clinic", "骨折", more=["--name", "clinic"])
    terms("next-year", "肺炎", "胃炎", "頭痛")
    assert list(summary(imported("terms"))) == ["肺炎", "胃炎", "頭痛"]
    terms("clinic", "骨折", more=["--force"])
    assert list(summary(imported("terms"))) == ["骨折"]


def test_rows_that_a_release_withdraws_do_not_make_it_another_dictionary(run, files, imported):
    for name in ("", "-1"):
        text = f"出現形,正規形\n肺炎,肺炎\n手術,{name}\n副作用,{name}\n"
        run("import", files.write("terms.csv", text), "--as", "table")
    assert list(summary(imported("terms"))) == ["肺炎"]


def test_a_file_that_no_import_wrote_or_that_is_broken_is_not_replaced(release, small, edit, snapshot):
    release("20240101", PNEUMONIA)
    edit("name: 肺炎", "nam: 肺炎")
    before = snapshot()
    assert "ssk-disease.yaml:7" in release("20240601", COUGH, status=2)
    assert snapshot() == before
    (small / "lexicons/imported/ssk-disease.yaml").write_text("concepts:\n", encoding="utf-8")
    assert "was not written by an import" in release("20240601", COUGH, status=2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--name", "../up"], "check --name"),
        (["--name", "corpus"], "kept for imports of that kind"),
        (["--label", "drugs"], "did you mean drug?"),
        (["--min-level", "A"], "does not apply"),
        (["--encoding", "sjs"], "no encoding"),
    ],
)
def test_bad_options_are_refused(release, snapshot, options, cause):
    before = snapshot()
    assert cause in release("20240101", PNEUMONIA, options=options, status=2)
    assert snapshot() == before


def test_edits_of_other_files_do_not_parse_the_import_again(release, small, monkeypatch):
    from medrules.lexicon import reader

    release("20240101", PNEUMONIA)
    for path in ("rules/main.rules", "lexicons/local.yaml"):
        with (small / path).open("a", encoding="utf-8") as file:
            file.write(f"# edited in {small}\n")
    parsed, parse = [], reader.parse_lexicon
    monkeypatch.setattr(reader, "parse_lexicon", lambda text, path: parsed.append(path) or parse(text, path))
    assert [mention.text for mention in medrules.load(small)("肺炎")] == ["肺炎"]
    assert parsed == ["lexicons/local.yaml"]


@pytest.mark.heavy
def test_the_update_between_two_real_releases(run, data):
    run("import", data / "ssk/b_20240101.zip", "--as", "ssk-disease")
    report = json.loads(run("import", data / "ssk/b_20240601.zip", "--as", "ssk-disease", "--format", "json"))
    assert [len(report["changes"][kind]) for kind in ("added", "removed", "recoded", "renamed")] == [
        82,
        29,
        19,
        0,
    ]
    assert (report["concepts"], report["skipped"][0]["count"]) == (27_436, 1)
