"""The words of the sheets that doctors read and fill in, in English and in Japanese."""

from medrules.corpus.rows import header_key

LANGUAGES = ("ja", "en")
_JAPANESE = {
    # Columns and sheets
    "patient": "患者ID",
    "condition": "対象疾患",
    "status": "区分",
    "reasons": "理由",
    "registered": "病名登録",
    "verdict": "判定",
    "comment": "コメント",
    "first_date": "初回記載日",
    "last_date": "最終記載日",
    "notes": "記録数",
    "evidence": "根拠",
    "date": "記載日",
    "patients": "患者一覧",
    "records": "記録",
    "note": "記録番号",
    "note_id": "文書ID",
    "note_type": "文書種別",
    "text": "本文",
    "term": "語句",
    "modality": "モダリティ",
    "code": "コード",
    "start": "位置",
    "sampling": "抽出情報",
    "instructions": "記入方法",
    # Statuses, modalities and answers
    "included": "該当",
    "review": "要確認",
    "excluded": "非該当",
    "positive": "肯定",
    "negation": "否定",
    "suspicion": "疑い",
    "family": "家族",
    "general": "一般論",
    "yes": "あり",
    "no": "なし",
    "suspected": "疑い病名",
    "unsure": "不明",
    "wrong": "誤",
    "done": "済",
    # Reasons
    "contradiction": "否定する記載あり",
    "uncoded": "コードのない類似表現",
    "unspecific": "病型の記載なし",
    "resolved": "治癒・消失の記載のみ",
    "too-few": "記載の回数が不足",
    "undated": "日付不明",
    "outside-window": "期間外",
    "exclusion": "除外条件に該当",
    "possible-exclusion": "除外条件の可能性",
    "no-mention": "記載なし",
    "no-notes": "記録なし",
    "registered-only": "病名登録のみ",
}
_ENGLISH = {header_key(word): key for key, japanese in _JAPANESE.items() for word in (key, japanese)}


def said(word: str, language: str) -> str:
    return _JAPANESE[word] if language == "ja" else word


def meant(written: str) -> str:
    """The English word for one in either language. Any other comes back as it is compared."""
    return _ENGLISH.get(key := header_key(written), key)
