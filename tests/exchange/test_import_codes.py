"""No import makes a disease or a code of what is none.

The first rows of MANBYO are from 万病辞書 (NAIST, CC BY 4.0), with made-up levels.
The others are model-written.
"""

import json
from itertools import permutations

import pytest

import medrules

HEADER = "出現形,ICDコード,標準病名,信頼度レベル\n"
MANBYO = f"""{HEADER}Ａｆ,I490,心室細動,C
ＡＦ,I48,心房細動,C
大腸癌肝転移,"C189,C787",大腸癌，転移性肝腫瘍,C
疼痛コントロール不良,"R529,-1",疼痛，−１,C
不妊,ｺｰﾄﾞ無し,-1,C
主訴,-1,-1,C
経過,−１,－１,C
所見,"-1,-1",−１，−１,C
状態,-1,,C
,"R529,-1",疼痛，−１,C
ＸＸＹ症候群,Q980,４７，ＸＸＹ,C
"""


@pytest.fixture
def codes(imported):
    """Each term of a lexicon, with its codes."""

    def codes(name):
        concepts = imported(name).concepts
        found = [(term, list(concept.codes.values())) for concept in concepts for term in concept.surfaces]
        assert len(dict(found)) == len(found)
        return dict(found)

    return codes


@pytest.mark.parametrize("kind", ["manbyo", "table"])
def test_marked_rows_and_doubtful_spellings_of_manbyo(run, files, codes, kind):
    shown = run("import", files.write("rows.csv", MANBYO), "--as", kind, "--name", "rows")
    assert "Ａｆ  心室細動 I490 / 心房細動 I48" in shown
    assert codes("rows") == {
        "心室細動": ["I490"],
        "心房細動": ["I48"],
        "Ａｆ": [],
        "大腸癌肝転移": ["C189", "C787"],
        "疼痛コントロール不良": ["R529"],
        "４７，ＸＸＹ": ["Q980"],
        "ＸＸＹ症候群": ["Q980"],
    }


def test_jmed_rows_with_no_standard_form_give_no_term(run, files, codes):
    text = "出現形,正規形,正規形_flag,TO:ICD-10\n血圧高め,高血圧症,B,I10\n"
    text += "手術,[ERR],D,-1\n副作用,-1,C,-1\nだるさ,倦怠,B,-1\n"
    run("import", files.write("jmed.csv", text), "--as", "table")
    assert codes("jmed") == {"高血圧症": ["I10"], "血圧高め": ["I10"], "倦怠": [], "だるさ": []}


def test_a_doubtful_spelling_does_not_hide_what_the_project_knows(cli, project, files):
    text = f"{HEADER}Ｃｈｆ,K740,先天性肝線維症,C\nＣＨＦ,I509,心不全,C\n夜勤病,R05,咳,C\n夜勤病,R51,頭痛,C\n"
    before = medrules.load(project)("CHFあり")[0].concept
    words = ("--project", project, "import", files.write("m.csv", text), "--as", "manbyo", "--format", "json")
    report = json.loads(cli(*words)[1])
    assert [bool(ambiguity["left_to"]) for ambiguity in report["ambiguous"]] == [True, False]
    known, new = medrules.load(project)("CHFと夜勤病あり")
    assert known.concept == before
    assert (new.text, dict(new.concept.codes)) == ("夜勤病", {})
    assert not json.loads(cli(*words)[1])["changes_files"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["甲,J189,甲", "甲,J180,甲", "右甲,J189,甲", "左甲,,甲"], {"甲": [], "右甲": ["J189"], "左甲": []}),
        (["甲,J189,甲", "甲,J180,乙", "右甲,J189,甲"], {"甲": [], "乙": ["J180"], "右甲": ["J189"]}),
        (["甲,J189,丙", "乙,J180,丙"], {"甲": ["J189"], "乙": ["J180"], "丙": []}),
        (["甲,J189,丙", "甲,J180,丙", "丙,J189,丙"], {"甲": [], "丙": ["J189"]}),
        (["甲,,乙", "甲,,丙"], {"甲": [], "乙": [], "丙": []}),
        (["甲,,", "甲,J189,"], {"甲": ["J189"]}),
        (["甲,,", "甲,J189,乙", "甲,J18.9,丙"], {"甲": ["J189"], "乙": ["J189"], "丙": ["J189"]}),
        (["甲,J180,乙", "甲,J180,甲", "乙,J189,乙"], {"甲": ["J180"], "乙": ["J189"]}),
    ],
)
def test_the_order_of_rows_decides_no_code(run, files, codes, rows, expected):
    for order in (rows, rows[::-1], list(permutations(rows))[1]):
        run("import", files.write("t.csv", "\n".join(["用語,ICD10,標準病名", *order])), "--as", "table")
        assert codes("t") == expected


@pytest.mark.parametrize("header", ["ICD10", "コード"])
def test_only_codes_become_codes(run, files, codes, imported, header):
    right = {
        "Ｒ５０．９": ["R509"],
        "j18.-": ["J18"],
        "E11.4† G63.2*": ["E114", "G632"],
        "T08-1、なし": ["T08-1"],
    }
    wrong = ["〃", "同上", "なし", "#VALUE!", "5件", "要確認", "ビタミン B12"]
    wrong += ["I20-I25", "I20 - I25", "J18,9", "J1B9", "189", "2024/1/5"] * (header == "ICD10")
    cells = right | {text: [] for text in wrong}
    text = f"病名,{header}\n" + "".join(f'第{number}病,"{cell}"\n' for number, cell in enumerate(cells))
    shown = run("import", files.write("t.csv", text), "--as", "table")
    assert list(codes("t").values()) == list(cells.values())
    assert list(imported("t").concepts[0].codes) == ["icd10"]
    assert "line 6" in shown


def test_a_ditto_is_no_name_or_variant(run, files, codes):
    run("import", files.write("t.csv", "用語,標準病名,別名\nせき,咳,なし\n頭痛,同上,〃\n"), "--as", "table")
    assert list(codes("t")) == ["咳", "せき", "頭痛"]


def test_every_importer_checks_its_codes(run, files, codes):
    rows = [("甲病", "同上"), ("乙病", "r50.9"), ("Af", "I490"), ("AF", "I48")]
    concepts = [{"name": name, "codes": {"icd10": code}} for name, code in rows]
    exported = "id,term,name,label,reading,code:icd10,source,note\n"
    exported += "".join(f",{name},{name},,,{code},,\n" for name, code in rows)
    numbered = list(enumerate(rows, 20000001))
    medis = [files.row(20, {1: "0", 2: number, 3: name, 7: code}) for number, (name, code) in numbered]
    for kind, path in {
        "json": files.write("a.json", json.dumps({"format": 1, "concepts": concepts})),
        "table": files.write("b.csv", exported),
        "medis": files.table("nmain513.txt", medis),
        "ssk-disease": files.master("20240101", *((str(number)[1:], *row) for number, row in numbered)),
    }.items():
        run("import", path, "--as", kind, "--name", kind)
        found = codes(kind)
        assert "同上" not in found["甲病"]
        assert (found["乙病"][0], found.get("Af", []), found.get("AF", [])) == ("R509", [], [])
