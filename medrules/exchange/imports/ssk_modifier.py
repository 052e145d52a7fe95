"""修飾語マスター, as coded modifiers and as word lists.

lexicons/words/importing.yaml says which are safe to join and strip.
"""

from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.files import find_table
from medrules.exchange.imports.masters import master_rows, restored_code
from medrules.lexicon.model import PREFIX, SUFFIX, Concept
from medrules.messages import tr

# By the second character of 修飾語区分.
_CLASSES = {
    "1": "master-sites",
    "2": "master-positions",
    "3": "master-causes",
    "4": "master-courses",
    "5": "master-states",
    "6": "master-patients",
    "7": "master-others",
    "8": "master-endings",
    "9": "master-dental",
}
_SUFFIX_CLASS = "master-endings"


def read(request: Request) -> Dictionary:
    table = find_table(request.paths[0], request.options, "z_*")
    dictionary = Dictionary(table.name)
    classes: dict[str, dict[str, None]] = {name: {} for name in _CLASSES.values()}
    for line, cells, *_ in master_rows(table, "Z", dictionary):
        if name := _CLASSES.get(cells[18][1:2]):
            classes[name][cells[6]] = None
            code = restored_code(table, line, cells[2], 4)
            label = SUFFIX if name == _SUFFIX_CLASS else PREFIX
            dictionary.concepts.append(Concept(f"ssk-modifier:{code}", cells[6], label, codes={"ssk": code}))
        else:
            dictionary.skip(tr("no known class (修飾語区分)"), line)

    key = request.key
    unsafe_words, unsafe_parts, suffix_parts = (
        set(map(key, request.words(f"import-{name}")))
        for name in ("unsafe-words", "unsafe-parts", "suffix-parts")
    )

    def safe(word: str) -> bool:
        return key(word) not in unsafe_words and not any(part in key(word) for part in unsafe_parts)

    prefixes = (word for name in request.words("import-prefix-classes") for word in classes.get(name, ()))
    suffixes = (word for word in classes[_SUFFIX_CLASS] if any(part in key(word) for part in suffix_parts))
    dictionary.lists = {
        "master-prefixes": list(filter(safe, dict.fromkeys(prefixes))),
        "master-suffixes": list(filter(safe, suffixes)),
        **{name: list(words) for name, words in classes.items() if words},
    }
    return dictionary
