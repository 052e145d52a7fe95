import importlib.util
import re
import shutil

import pytest

import medrules
from medrules.exchange.imports import files as downloads


def modifier(files, code, name, kind):
    return files.row(19, {1: "0", 2: "Z", 3: code, 7: name, 19: f"A{kind}000000"})


def drug(files, number, name, price_code, generic="", flag="0"):
    cells = {1: flag, 2: "Y", 3: f"6{number:08}", 5: name, 32: price_code, 35: name, 38: generic}
    return files.row(40, cells)


def medis(files, number, name, exchange, icd, *, flag="0", adoption="1"):
    cells = {1: flag, 2: number, 3: name, 4: "ハイエン", 5: adoption, 6: exchange, 7: icd, 11: number[1:]}
    return files.row(20, cells)


def test_the_disease_master_as_a_zip_a_csv_and_saved_by_excel(run, files, imported):
    rows = [
        files.disease("0000999", "＊＊　未コード化傷病名　＊＊"),
        files.disease("0340006", "ＣＯＶＩＤ－１９肺炎", "U071", short="コロナ肺炎", exchange="0012"),
        files.disease("0000002", "旧病名", flag="9"),
    ]
    rows[1][16] = "J128"
    table = files.table("b_20240601.txt", rows)
    shown = run("import", files.zip("b_20240601.zip", table), "--as", "ssk-disease")
    assert "1 the placeholder" in shown
    assert "1 erased or abolished (line 3)" in shown
    (concept,) = imported("ssk-disease").concepts
    assert (concept.id, concept.surfaces) == ("ssk:0340006", ("ＣＯＶＩＤ－１９肺炎", "コロナ肺炎"))
    codes = {
        "icd10": "U071",
        "icd10-2": "J128",
        "ssk": "0340006",
        "medis": "20340006",
        "medis-exchange": "0012",
    }
    assert concept.codes == codes
    saved = "傷病名\n\n" + "".join(
        ",".join(cell.lstrip("0") or cell[:1] for cell in row) + "\n" for row in rows
    )
    for path in (
        table,
        files.write("eof.txt", table.read_bytes() + b"\x1a"),
        files.write("excel.csv", saved),
    ):
        assert "is up to date" in run("import", path, "--as", "ssk-disease")


def test_a_wrong_file_is_refused_with_the_cause(run, files, snapshot, monkeypatch):
    disease = files.disease("0000001", "肺炎", "J189")
    master = files.table("b.txt", [disease, files.disease("0000002", "咳")])
    whole = files.zip("b.zip", master).read_bytes()
    new_drug = drug(files, 1, "塩酸アムロジピン錠５ｍｇ", "2171022F1010", flag="3")
    cases = [
        ("ssk-drug", master, "--as ssk-disease"),
        ("table", master, "--as ssk-disease"),
        ("medis", master, "--as ssk-disease"),
        ("list", master, "--as table"),
        ("json", master, "not the JSON"),
        ("ssk-disease", files.write("t.csv", "用語,code\n肺炎,J189\n"), "not the 傷病名マスター"),
        ("manbyo", files.folder / "t.csv", "not 万病辞書"),
        ("ssk-disease", files.write("cut.txt", master.read_bytes()[:-9]), "cut.txt:2"),
        ("ssk-disease", files.write("cut.zip", whole[:-30]), "damaged"),
        ("ssk-disease", files.write("empty.txt", ""), "not the 傷病名マスター"),
        ("ssk-disease", files.table("x.csv", [files.disease("1", "咳", exchange="4.10E+03")]), "spreadsheet"),
        ("ssk-disease", files.folder / "missing.zip", "missing.zip"),
        ("ssk-drug", files.table("y_1.csv", [new_drug]), "update file"),
        ("ssk-drug", files.table("y_2.csv", [drug(files, 1, "", "", flag="5")]), "update file"),
    ]
    before = snapshot()
    for kind, path, cause in cases:
        assert cause in run("import", path, "--as", kind, status=2)
    monkeypatch.setattr(downloads, "MAX_BYTES", 100)
    assert "the limit is 100" in run("import", files.folder / "b.zip", "--as", "ssk-disease", status=2)
    assert snapshot() == before


def test_only_safe_modifiers_are_joined_and_stripped(run, files, imported, small):
    words = {"起始部": 2, "後": 2, "遅発性": 4, "切除不能な進行・再発の": 4, "偽性": 7, "転移性": 3}
    words |= {"の疑い": 8, "の急性期": 8, "ステージ３": 8, "後遺症": 8}
    rows = [modifier(files, f"{number:04}", *pair) for number, pair in enumerate(words.items())]
    run("import", files.table("z_20240601.txt", rows), "--as", "ssk-modifier")

    def lists():
        return {
            listed.name: [word.text for word in listed.words] for listed in imported("ssk-modifier").lists
        }

    assert (lists()["master-prefixes"], lists()["master-suffixes"]) == (["起始部", "遅発性"], ["ステージ３"])
    assert lists()["master-causes"] == ["転移性"]
    path = small / "lexicons/imported/ssk-modifier.yaml"
    path.write_text(path.read_text("utf-8").replace("- 起始部", "- 自前", 1), "utf-8")
    rows[2] = modifier(files, "0002", "晩発性", 4)
    assert "2 added, 2 removed" in run("import", files.table("z_20250601.txt", rows), "--as", "ssk-modifier")
    assert lists()["master-prefixes"] == ["自前", "晩発性"]


def test_modifiers_feed_concat_and_codes_in_the_shipped_rules(cli, project, files):
    rows = [modifier(files, "0001", "晩発性", 4), modifier(files, "8002", "の疑い", 8)]
    assert cli("--project", project, "import", files.table("z.txt", rows), "--as", "ssk-modifier")[0] == 0
    (mention,) = medrules.load(project)("晩発性肺炎の疑い")
    assert (mention.text, mention.modality, mention.concept.name) == ("晩発性肺炎", "suspicion", "肺炎")


def test_drugs_lose_strength_form_and_maker(run, files, imported):
    products = [
        ("ガスターＤ錠２０ｍｇ", "2325003F4031", "【般】ファモチジン口腔内崩壊錠２０ｍｇ"),
        ("ファモチジン散２％「ＡＢ」", "2325003B2010", "【般】ファモチジン散２％"),
        ("ミケラン５ｍｇ錠", "2123005F1141", "【般】カルテオロール塩酸塩錠５ｍｇ"),
        ("０．０５％アズノール軟膏", "2649704M1010", ""),
        ("注射用フサン１０", "3999407D1010", ""),
        ("５－ＦＵ注２５０ｍｇ", "4223401A3022", ""),
        ("赤血球液－ＬＲ「ＡＢ」", "6342405X1010", ""),
        ("薬剤料減点", "", ""),
    ]
    rows = [drug(files, number, *product) for number, product in enumerate(products)]
    assert "1 billing items" in run("import", files.table("y_ALL20240321.csv", rows), "--as", "ssk-drug")
    lexicon = imported("ssk-drug")
    assert {concept.name: concept.variants for concept in lexicon.concepts} == {
        "ファモチジン": ("ガスター", "ガスターD"),
        "カルテオロール塩酸塩": ("カルテオロール", "ミケラン"),
        "アズノール": (),
        "フサン": (),
        "5-FU": (),
        "赤血球液": (),
    }
    assert {concept.label for concept in lexicon.concepts} == {"drug"}


def test_medis_takes_true_synonyms_from_its_index(run, files, imported):
    main = [
        medis(files, "20000002", "肺臓炎症", "A001", "J189", adoption="3"),
        medis(files, "20000001", "肺炎", "A001", "J189"),
        medis(files, "20000003", "胃炎", "0002", "K297"),
        medis(files, "20000004", "旧病名", "A003", "R69", flag="1"),
    ]
    terms = [("肺の炎症", "A001", "1", "0"), ("ハイエン", "A001", "1", "0"), ("胃カタル", "0002", "1", "0")]
    terms += [("胃痛", "0002", "1", "2"), ("炎症", "A001", "1", "0"), ("炎症", "0002", "1", "0")]
    terms += [("右", "0002", "2", "0"), ("旧称", "A003", "1", "0")]
    index = [files.row(9, dict(zip((1, 2, 3, 5), term, strict=True))) for term in terms]
    paths = files.table("main/nmain513.txt", main), files.table("main/index513.txt", index)
    download = files.zip("byomei513.zip", *paths, files.write("option/ttl_main.txt", "x"))
    assert "2 index terms of several diseases" in run("import", download, "--as", "medis")
    lexicon = imported("medis")
    assert {concept.name: concept.variants for concept in lexicon.concepts} == {
        "肺臓炎症": (),
        "肺炎": ("肺の炎症",),
        "胃炎": ("胃カタル",),
    }
    assert (lexicon.source["release"], lexicon.concepts[2].codes["medis-exchange"]) == ("513", "0002")
    shutil.unpack_archive(download, files.folder.parent / "unpacked/byomei513/byomei513")
    for path in (paths[0], files.folder, files.folder.parent / "unpacked"):
        assert "is up to date" in run("import", path, "--as", "medis")
    paths[1].unlink()
    assert "there is none with this file" in run("import", paths[0], "--as", "medis", status=2)


@pytest.mark.heavy
def test_the_real_drug_master_gives_names_without_strengths(run, data, imported):
    run("import", data / "ssk/y_ALL20240321.zip", "--as", "ssk-drug")
    generic = {term: concept.name for concept in imported("ssk-drug").concepts for term in concept.surfaces}
    assert [generic[term] for term in ("ガスター", "クラビット", "アムロジピン")] == [
        "ファモチジン",
        "レボフロキサシン",
        "アムロジピン",
    ]
    assert not [term for term in generic if re.search(r"\d(m?g|mL|%|単位)|「", term)]
    assert not {"点滴", "赤血球", "副腎", "リン"} & set(generic)


@pytest.mark.heavy
def test_default_finds_the_names_of_the_master_whole_with_their_codes(cli, project, data, root):
    spec = importlib.util.spec_from_file_location("master_recall", root / "tools/master_recall.py")
    tool = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(tool)
    for name, kind in (("b_20240601", "disease"), ("z_20250601", "modifier"), ("y_ALL20240321", "drug")):
        assert cli("--project", project, "import", data / f"ssk/{name}.zip", "--as", f"ssk-{kind}")[0] == 0
    extractor, rows = medrules.load(project), tool.master_rows(data / "ssk/b_20240601.zip")
    assert len(rows) == 27_436
    for spell in tool.SPELLINGS.values():
        missed = list(tool.misses(extractor, rows, spell))
        assert len(missed) <= len(rows) / 1000, missed[:50]
