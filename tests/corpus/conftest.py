import pytest

from medrules.corpus.reading import read_documents
from medrules.corpus.source import ReadOptions


@pytest.fixture
def read(tmp_path):
    """Saves a file and reads it: the (id, text) of each document, and the problems."""

    def run(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        problems = []
        documents = list(read_documents([tmp_path / name], ReadOptions(**options), problems.append))
        return [(it.id.removeprefix(f"{tmp_path.as_posix()}/"), it.text) for it in documents], problems

    return run
