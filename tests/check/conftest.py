import pytest

from medrules.check.run import run_checks
from medrules.project.config import find_project
from medrules.project.sources import load_sources


@pytest.fixture
def check(make_project):
    """The findings on a small project that has the term 肺炎."""

    def run(rules="", lexicon=None, files=None, profile="", **options):
        own = {"lexicons/own.yaml": lexicon} if lexicon else {}
        root = make_project(rules, ["肺炎"], own | (files or {}), profile)
        return run_checks(load_sources(find_project(root)), **options)

    return run
