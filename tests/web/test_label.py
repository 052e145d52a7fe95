import json

import pytest

NOTES = [
    "𠮷田さん、発熱あり。頭痛なし。",
    "心フで通院。",
    "肺炎の疑い。",
    "変わりない。",
    "腹痛あり。",
    "著変なし。",
]
PLACE = {"sample": "sample-1", "who": "佐藤"}


@pytest.fixture
def drawn(api):
    api.upload("corpus", "notes.csv", "\n".join(["記事", *NOTES]).encode())
    assert api("label/draw", size=6) == "sample-1"
    return api.folder / ".medrules/labels/sample-1.jsonl"


def save(api, note, status=200, **changes):
    fields = {name: note[name] for name in ("unit", "steps", "spans", "blind")}
    return api("label/save", status, **{**PLACE, **fields, "done": True, **changes})


def confirm_all(api, **reader):
    for _ in NOTES:
        note = api("label/note", **PLACE | reader)
        missed = [{"start": 0, "end": 2, "modality": "positive"}] * note["text"].startswith("心フ")
        save(api, note, spans=note["spans"] + missed, **reader)


def test_the_work_is_scored_and_becomes_proposals(api, drawn, cli):
    confirm_all(api)
    confirm_all(api, who="second", blind=True)
    [result] = json.loads(cli("eval", drawn, "--format", "json", "--project", api.folder)[1])
    assert (result["scores"]["recall"]["value"], result["read_twice"]) == (0.8, 6)
    assert result["agreement"]["value"] == pytest.approx(2 / 6)
    assert api("label/score", sample="sample-1")["scores"] == result["scores"]
    assert "add 心フ" in cli("propose", drawn, "--no-queue", "--project", api.folder)[1]
    assert api("label/propose", sample="sample-1") == 1
    assert (api.folder / ".medrules/.gitignore").read_bytes() == b"*\n"


def test_a_blind_reader_gets_no_marks_and_stays_blind(api, drawn):
    confirm_all(api)
    save(api, api("label/note", **PLACE | {"who": "second", "blind": True}), who="second")
    notes = [api("label/note", **PLACE | {"who": "second", "unit": unit}) for unit in range(1, 7)]
    assert [(note["blind"], note["spans"]) for note in notes] == [(True, [])] * 6


def test_a_step_cut_short_by_a_kill_loses_no_other(api, drawn, serve):
    save(api, api("label/note", **PLACE))
    with drawn.open("ab") as file:
        file.write('{"unit":2,"who":"佐'.encode()[:-1])
    restarted = serve(api.folder)
    assert save(restarted, restarted("label/note", **PLACE))["done"] == [1, 2]
    steps = [json.loads(line) for line in drawn.read_bytes().splitlines()[1:]]
    assert [(step["unit"], step["who"]) for step in steps] == [(1, "佐藤"), (2, "佐藤")]


def test_a_bad_or_stale_step_is_refused(api, drawn):
    note, before = api("label/note", **PLACE), drawn.read_bytes()
    mark = {"start": 0, "end": 2, "modality": "positive"}
    for spans in ([mark, mark], [mark | {"end": 99}], [mark | {"code": "肺炎"}], [mark | {"modality": "x"}]):
        save(api, note, 422, spans=spans)
    for wrong in ({"steps": 1}, {"who": "　"}, {"unit": 7}, {"sample": "../sample-1"}):
        save(api, note, 422, **wrong)
    assert drawn.read_bytes() == before


def test_the_command_draws_the_same_sample_once(api, drawn, cli, tmp_path):
    (tmp_path / "notes.csv").write_text("\n".join(["記事", *NOTES]), encoding="utf-8")
    for seed in (0, 1):
        assert (
            cli("sample", tmp_path / "notes.csv", "--workbench", "--seed", seed, "--project", api.folder)[0]
            == 0
        )
    assert [sample["name"] for sample in api("label/samples")["samples"]] == ["sample-2", "sample-1"]
