"""Builds a user dictionary, and prints each token's part of speech, lemma and reading for each text."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

kind, source = sys.argv[1:]
built = f"{source}.dic"
tools = Path(sys.executable).parent

if kind == "sudachi":
    from sudachipy import Config, Dictionary

    system = files("sudachidict_core") / "resources/system.dic"
    subprocess.run([tools / "sudachipy", "ubuild", "-s", system, "-o", built, source], check=True)
    tokenize = Dictionary(config=Config(user=[built])).create().tokenize

    def tokens(text):
        return {
            it.surface(): [it.part_of_speech()[0], it.normalized_form(), it.reading_form()]
            for it in tokenize(text)
        }

else:
    import fugashi
    import ipadic
    import unidic_lite

    folder = ipadic.DICDIR if kind == "mecab-ipadic" else unidic_lite.DICDIR
    command = [tools / "fugashi-build-dict", "-d", folder, "-u", built, "-f", "utf8", "-t", "utf8", source]
    subprocess.run(command, check=True)
    if kind == "mecab-ipadic":
        tagger, columns = fugashi.GenericTagger(f'{ipadic.MECAB_ARGS} -u "{built}"'), (0, 6, 7)
    else:
        tagger, columns = fugashi.Tagger(f'-u "{built}"'), (0, 7, 17)

    def tokens(text):
        return {it.surface: [it.feature[at] for at in columns if at < len(it.feature)] for it in tagger(text)}


print("\n" + json.dumps([tokens(text) for text in json.load(sys.stdin)]))
