"""The text and the labels of one XML element, in the MedTxt and NTCIR-10 vocabularies."""

from collections.abc import Collection

from medrules.corpus.details import with_details
from medrules.corpus.labels import (
    LABEL_OF_TAG,
    MEDTXT_TAGS,
    NTCIR_OTHER_TAGS,
    OTHER_TAGS,
    label_named,
    modality_named,
)
from medrules.corpus.layout import Element, Layout, Run
from medrules.messages import tr
from medrules.model.documents import Annotation
from medrules.model.results import DISEASE

# <a> is a site in MedTxt and an age in NTCIR-10, so it does not tell them apart.
_ONLY_MEDTXT = LABEL_OF_TAG.keys() - {"a"}
_STYLES = {"b", "i", "u", "em", "strong", "span", "font", "sub", "sup", "content"}
_UNLABELLED = {*OTHER_TAGS, *NTCIR_OTHER_TAGS, *_STYLES}
# <p> marks pending words in MedTxt, and a paragraph elsewhere.
_INLINE = {*LABEL_OF_TAG, *MEDTXT_TAGS, *_UNLABELLED} - {"p"}
_BLOCKS = {"br", "div", "paragraph", "section", "title", "caption", "list", "item", "li", "tr", "td", "th"}


class MarkupError(Exception):
    """Its message never quotes the text."""


def is_inline(element: Element, mapped: Collection[str]) -> bool:
    return element.tag in _INLINE or element.tag in mapped


def flatten(root: Element, mapped: Collection[str]) -> tuple[str, Layout]:
    """Tags within a sentence vanish. Those that give a document its structure end the line."""
    parts: list[str] = []
    layout = Layout([], [])
    size = 0
    line_has_text = line_is_over = False

    def add(text: str) -> None:
        nonlocal size, line_has_text
        parts.append(text)
        size += len(text)
        line_has_text = bool(text.strip()) or (line_has_text and "\n" not in text)

    def resume() -> None:
        nonlocal line_is_over
        if line_is_over and line_has_text:
            add("\n")
        line_is_over = False

    def walk(parent: Element) -> None:
        nonlocal line_is_over
        has_text = any(isinstance(child, Run) and child.text.strip() for child in parent.children)
        for child in parent.children:
            if isinstance(child, Run):
                if child.text.strip():
                    resume()
                child.start = size
                layout.runs.append(child)
                add(child.text)
            elif is_inline(child, mapped) or (has_text and child.tag not in _BLOCKS):
                resume()
                child.start = size
                walk(child)
                child.end = size
                layout.elements.append(child)
            else:
                line_is_over = True
                walk(child)
                line_is_over = True

    walk(root)
    return "".join(parts), layout


def annotations(
    elements: list[Element], mapping: dict[str, str], *, is_article: bool
) -> tuple[Annotation, ...]:
    """Gives each element its label. A tag of neither vocabulary is a label of that name."""
    has_modality = any(element.tag == "c" and _attribute(element, "modality") for element in elements)
    is_medtxt = not has_modality and (is_article or any(element.tag in _ONLY_MEDTXT for element in elements))
    labels = {**dict.fromkeys(_UNLABELLED, ""), **(LABEL_OF_TAG if is_medtxt else {"c": DISEASE}), **mapping}
    gold = []
    for element in elements:
        element.label = labels.get(element.tag, label_named(element.tag))
        if element.label and element.start < element.end:
            word = _attribute(element, "certainty", "state", "modality")
            # NTCIR-10 marks only what is not positive, and may list several: the first one counts.
            modality = modality_named((word or ("" if is_medtxt else "positive")).split(",")[0])
            if word and not modality and element.tag in labels:
                raise MarkupError(tr("a <{tag}> in this record has an unknown modality", tag=element.tag))
            span = Annotation(element.start, element.end, element.label, modality)
            gold.append(with_details(span, element.attributes.items()))
    return tuple(sorted(gold, key=lambda span: (span.start, span.end)))


def _attribute(element: Element, *names: str) -> str:
    given = {name.lower(): value for name, value in element.attributes.items()}
    return next(filter(None, map(given.get, names)), "")
