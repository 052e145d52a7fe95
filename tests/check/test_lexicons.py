import pytest

IMPORTED = "lexicons/imported/master.yaml"
EXCLUDING = "list excluded-terms =\nexclude x:\n    drop @excluded-terms\n"
ODD = """\
lists:
  unused: [a, a]
concepts:
  - {id: m1, name: 癌, variants: [の, "頭 痛"], codes: {icd10: "?"}}
  - {id: m1, name: 肺炎球菌性肺炎, variants: [癌]}
"""


def entries(*lines, source=""):
    return f"source: {{name: {source or 'local'}}}\nconcepts:\n" + "".join(
        f"  - {{{line}}}\n" for line in lines
    )


def test_one_name_in_two_files_is_a_merge(check):
    assert check(lexicon=entries('id: t0, name: 肺炎, variants: [肺臓炎], codes: {icd10: "J18.9"}')) == []


def test_one_name_twice_in_a_file_is_a_conflict(check):
    [finding] = check(lexicon=entries("id: a, name: 肺炎", "id: b, name: 肺炎"))
    assert (finding.name, finding.at.line, finding.related[0].line) == ("term-conflict", 4, 3)


def test_a_finding_points_into_an_entry_of_several_lines(check):
    [finding] = check(lexicon="concepts:\n  - id: 肺炎x\n    name: 肺臓炎\n    variants:\n      - 肺炎\n")
    assert str(min(finding.at, *finding.related)) == "lexicons/own.yaml:5:9"


def test_an_imported_dictionary_is_left_alone_unless_asked_for(check):
    assert check(files={IMPORTED: ODD}) == []
    found = check(files={IMPORTED: ODD}, imported=True)
    assert {finding.severity for finding in found} == {"note"}
    assert {finding.name for finding in found} >= {
        "duplicate-id",
        "malformed-code",
        "short-term",
        "term-conflict",
    }


@pytest.mark.parametrize(("source", "severities"), [("local", ["warning"]), ("starter", [])])
def test_a_disagreement_with_an_imported_dictionary(check, source, severities):
    local = entries(f'id: "{source}:a", name: 高血圧', source=source)
    found = check(lexicon=local, files={IMPORTED: entries("id: m, name: 高血圧症, variants: [高血圧]")})
    assert [(finding.severity, finding.at.path) for finding in found] == [
        (severity, "lexicons/own.yaml") for severity in severities
    ]


@pytest.mark.parametrize(
    ("path", "source", "lints"),
    [
        ("lexicons/a.yaml", "local", ["excluded-term"]),
        ("lexicons/a.yaml", "starter", []),
        (IMPORTED, "m", []),
    ],
)
def test_excluded_terms_suppresses_only_what_came_from_elsewhere(check, path, source, lints):
    files = {path: entries(f'id: "{source}:a", name: 不穏', source=source)}
    assert [
        finding.name for finding in check(EXCLUDING, "lists:\n  excluded-terms: [不穏]\n", files)
    ] == lints


@pytest.mark.parametrize("code", ["E14", "J189", "J18.9", "J9690", "T08-1", "F152b", ""])
def test_every_shape_of_the_masters_codes_is_accepted(check, code):
    assert (
        check(lexicon=entries(f'id: a, name: 頭痛, codes: {{icd10: "{code}", icd10-2: "{code}", own: "?"}}'))
        == []
    )


def test_a_space_between_katakana_or_latin_words_is_no_stray(check):
    assert (
        check(lexicon=entries("id: a, name: インスリン アレルギー, variants: [drug fever, Crohn 病]")) == []
    )


def test_the_work_grows_linearly_when_every_entry_clashes(check):
    found = check(lexicon=entries(*["id: a, name: 頭痛"] * 300))
    assert len(found) == 2 * 299


def test_an_imes_quotes_are_found_and_removed_unless_they_are_meant(make_project, cli):
    entries = '  - {id: a, name: 「頭痛」, variants: [＂頭重感＂, "“熱”"]}\n'
    folder = make_project(files={"lexicons/mine.yaml": f"format: 1\nconcepts:\n{entries}"})
    status, out, _ = cli("check", "--project", folder)
    assert (status, out.count("typed-quotes")) == (1, 2)
    cli("check", "--fix", "--project", folder)
    assert 'name: 頭痛, variants: [頭重感, "“熱”"]' in (folder / "lexicons/mine.yaml").read_text(
        encoding="utf-8"
    )
