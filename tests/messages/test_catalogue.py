import re
import runpy

import pytest

from medrules.messages.catalogue import translations

UPDATE = "run `python tools/messages.py`, and fill in medrules/messages/ja/"


@pytest.fixture(scope="module")
def tool(root):
    return runpy.run_path(str(root / "tools" / "messages.py"))


@pytest.fixture(scope="module")
def used(tool):
    return tool["messages_by_package"]()


@pytest.fixture(scope="module")
def catalogue(tool):
    return tool["read_catalogue"]()


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}", text))


def test_every_message_is_translated_in_its_package(used, catalogue):
    missing = [
        (package, message)
        for package, messages in used.items()
        for message in messages
        if not catalogue.get(package, {}).get(message)
    ]
    assert not missing, UPDATE


def test_no_translation_is_idle(used, catalogue):
    idle = [
        message for package, texts in catalogue.items() for message in texts if message not in used[package]
    ]
    assert not idle, UPDATE


def test_a_message_has_one_translation_in_all_packages(catalogue):
    chosen = translations("ja")
    assert not [
        pair for texts in catalogue.values() for pair in texts.items() if chosen.get(pair[0]) != pair[1]
    ]


def test_translations_keep_their_placeholders(used):
    japanese = translations("ja")
    assert not [
        message
        for messages in used.values()
        for message, plural in messages.items()
        if placeholders(japanese.get(message, message)) != placeholders(plural or message)
    ]


def test_translations_survive_code_page_932():
    texts = translations("ja").values()
    assert not [text for text in texts if text.encode("cp932", "replace").decode("cp932") != text]
