from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from medrules.messages import advice, language, speaking


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "Japanese_Japan.932"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_MESSAGES": "en_US.UTF-8"}, "en"),
        ({"LC_MESSAGES": "ja_JP", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "en_US", "LANGUAGE": "fr:ja:en"}, "ja"),
        ({"LANGUAGE": "", "LANG": "ja"}, "ja"),
        ({"LANGUAGE": "ja", "MEDRULES_LANGUAGE": "en"}, "en"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, expected):
    for name in ("MEDRULES_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language() == expected


def test_threads_speak_their_own_languages():
    both = Barrier(2)

    def heard(wanted):
        with speaking(wanted):
            both.wait()
            found = language()
            both.wait()
        return found, language()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(heard, ["ja-JP", "en"])) == [("ja", "en"), ("en", "en")]


def test_advice_names_a_flag_or_a_control_or_is_left_out():
    assert advice("use {option}", "--as table") == "use --as table"
    with speaking("en", {"--as": "Kind"}):
        assert advice("use {option}", "--as table") == "use “Kind” (table)"
        assert advice("use {option}", "--force") == ""
