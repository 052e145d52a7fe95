import sys
from concurrent.futures import ThreadPoolExecutor

from medrules.text import tokens
from medrules.text.tokens import Tokenizer

SENTENCES = ["痛みは消えなかった", "熱が続いて眠れず、吐いた", "腫れを認めない"]


def read(sentence):
    [(found, _)] = Tokenizer().many([sentence])
    return [(it.surface, it.base) for it in found]


def test_tokenizers_share_their_taggers_and_threads_do_not_mix_results():
    expected = list(map(read, SENTENCES))
    taggers, interval = tokens._tagger.cache_info().misses, sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(read, SENTENCES * 100)) == expected * 100
    finally:
        sys.setswitchinterval(interval)
    assert tokens._tagger.cache_info().misses == taggers
