"""Telling a column's name from a patient's data, and one kind of column from another."""

import re
from collections.abc import Sequence
from functools import lru_cache

from medrules.corpus.rows import header_key
from medrules.messages import tr

_PATIENT_IDS = ("patient_id", "患者ID", "患者番号")
PATIENT_COLUMNS = (
    *_PATIENT_IDS,
    *("患者コード", "患者No", "カルテ番号", "カルテID", "patient", "person_id", "subject_id"),
)
TEXT_COLUMNS = ("text", "本文", "記事", "記載内容", "所見", "記事本文", "記事内容", "テキスト", "note_text")
# The first that a table has is taken. A patient's id comes last, as it names no single note.
ID_COLUMNS = (
    *("id", "doc_id", "document_id", "note_id", "record_id", "report_id"),
    *("文書ID", "記事ID", "記録ID", "文書番号", "記事番号", "番号", *_PATIENT_IDS),
)
# How the names of columns of clinical text end.
_CLINICAL = (
    "主訴|病歴|既往歴?|家族歴|診断名?|病名|所見|経過|記事|本文|記録|内容|考察|評価|計画|方針|サマリー?|要約|症状"
    "|現症|訴え|疾患名?|合併症|副作用|有害事象|問題点|プロブレム|印象|結論|特記事項|[主客]観的?(?:情報)?"
    "|コメント|アセスメント|プラン|テキスト|text|findings?|impression|diagnosis|complaint|history|summary"
    "|subjective|objective|assessment|plan|comments?"
)
# The other words that names are made of.
_PLAIN = (
    "患者|文書|カルテ|受付|検査|記載|作成|実施|診療|看護|入院|退院|画像|病理|身体|臨床|自由|現|主|番号|コード|日付|日時"
    "|時刻|生年月|日|者|氏名|名|科|病棟|部位|種別|区分|性別|年齢|備考|メモ|id|no|doc(?:ument)?|note|record|report"
    "|patient|date|time|name|type|ward|title|body|content|memo|column|[soap]"
)
_CLINICAL_NAME = re.compile(f"(?:{_CLINICAL})欄?$")
_COMMON_NAME = re.compile(rf"(?:{_CLINICAL}|{_PLAIN}){{1,4}}欄?\d{{0,2}}")
_SOAP = frozenset("soap")
_SENTENCE = re.compile(
    r"。|[一-鿿ァ-ヶ](?:を|[はがも]?(?:あり|なし|ない|する|した|して|です|ます|あった|なかった))|疑い|認め"
)
_DATA = re.compile(r"^\W*\d+(?:$|\W)|\d{3}|[、．，]")
_LONGEST_NAME = 40
_MOST_LISTED = 40


def is_sentence(cell: str) -> bool:
    return bool(_SENTENCE.search(cell))


def has_name(cells: Sequence[str], wanted: tuple[str, ...]) -> bool:
    return not _keys(wanted).isdisjoint(header_key(cell) for cell in cells if len(cell) <= 200)


@lru_cache(maxsize=16)
def _keys(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(header_key, names))


def clinical_columns(names: Sequence[str]) -> list[int]:
    """The columns that are named as clinical text is: 主訴, 画像所見2, or S（主観） beside O（客観）."""
    stems = [re.sub(r"(?<=\w)\(.*|[\W\d]", "", header_key(name[:200])) for name in names]
    is_soap = len(_SOAP.intersection(stems)) > 1
    return [at for at, stem in enumerate(stems) if _CLINICAL_NAME.search(stem) or (is_soap and stem in _SOAP)]


def reads_as_a_note(cells: Sequence[str]) -> bool:
    """Whether a line has a sentence, or a clinical heading with something after it, as `診断：肺炎` has."""
    line = " ".join(cells).strip()
    heading, *rest = re.split(r"[:：】\]]", line, maxsplit=1)
    return is_sentence(line) or bool(any(rest) and clinical_columns([heading]))


def could_be_names(cells: Sequence[str]) -> bool:
    return not any(len(cell) > _LONGEST_NAME or _DATA.search(cell) or is_sentence(cell) for cell in cells)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row is beyond fair doubt a header. One name alone may be a label beside its value."""
    if not could_be_names(cells):
        return False
    known = {at for at, cell in enumerate(cells) if _is_common(cell)}.union(clinical_columns(cells))
    return len(known) > 1 or has_name(cells, ID_COLUMNS)


def _is_common(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and bool(_COMMON_NAME.fullmatch(re.sub(r"\W", "", header_key(name))))


def listing(names: Sequence[str], places: Sequence[int]) -> str:
    """Columns for a message. A supposed header may be a patient's data, so only common names are shown."""
    shown = [names[at].strip() if _is_common(names[at]) else tr("(column {at})", at=at + 1) for at in places]
    return ", ".join(shown[:_MOST_LISTED]) + ", …" * (len(shown) > _MOST_LISTED)
