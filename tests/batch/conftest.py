import json

import pytest

RULES = """
modality no:
    negation when "なし" in next
modality mother:
    family when "母" in earlier
"""


@pytest.fixture
def small(make_project):
    return make_project(RULES, ["発熱", "咳", "頭痛"])


@pytest.fixture
def notes(tmp_path):
    """Writes texts as JSONL, with their numbers as ids."""

    def write(texts, name="notes.jsonl"):
        lines = (json.dumps({"id": f"{n:03}", "text": text, "ward": f"={n}"}) for n, text in enumerate(texts))
        (tmp_path / name).write_bytes("\n".join(lines).encode())
        return tmp_path / name

    return write


@pytest.fixture
def extract(cli, small):
    return lambda *words: cli("extract", "--project", small, *words)
