NOTES = "患者ID,記載日,記事\n1,R6.2.1,肺炎あり\n1,2024/1/5,肺炎なし\n2,いつか,肺炎疑い\n3,2024/1/5,頭痛\n"
LEXICON = 'concepts:\n  - {id: a, name: 肺炎, codes: {icd10: "J189"}}\n'


def test_a_definition_lists_patients_and_opens_their_notes(api):
    (api.folder / "lexicons/terms.yaml").write_text(LEXICON, encoding="utf-8")
    (api.folder / "cohorts").mkdir()
    (api.folder / "cohorts/c.yaml").write_text("include: {codes: J18}", encoding="utf-8")
    api.upload("corpus", "notes.csv", NOTES.encode())
    answer = api("patients", condition="c")
    assert (answer["definitions"], answer["counts"]) == (["c"], {"included": 1, "review": 1, "excluded": 1})
    assert [problem["name"] for problem in answer["problems"]] == ["bad-date"]
    notes = api("patients/notes", condition="J18", patient=answer["rows"][0]["patient"])
    assert [note["mentions"][0]["modality"] for note in notes] == ["negation", "positive"]
    (api.folder / "cohorts/c.yaml").write_text("include: {codes: J18, min_notes: 2}", encoding="utf-8")
    assert api("patients", condition="c")["counts"]["included"] == 0
    api("patients", 422, condition="../medrules")
