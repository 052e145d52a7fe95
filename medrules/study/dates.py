"""Dates as records systems and spreadsheets write them."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache

from medrules.messages import deferred

DATE_HINT = deferred("write the year first and in full, as in 2024/1/5, 20240105, 令和6年1月5日 or R6.1.5")

# The year before each era's first.
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_ERAS |= {name[0]: year for name, year in _ERAS.items()} | dict(zip("MTSHR", _ERAS.values(), strict=True))
_ERA = f"(?P<era>{'|'.join(_ERAS)})"
_WEEKDAY_AND_TIME = r"(?: ?\(\w{1,3}\))?(?:(?:[ T]+|(?<=[日)]))(?:午[前後] ?)?\d{1,2}[:時].*)?"
_FORMS = [
    re.compile(form + _WEEKDAY_AND_TIME)
    for form in (
        rf"(?:{_ERA}[ .]?(?P<year>\d\d?|元)|(?P<full>\d{{4}})) ?[-/.年] ?"
        r"(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?日?",
        rf"(?:{_ERA}(?P<year>\d\d)|(?P<full>\d{{4}}))(?P<month>\d\d)(?P<day>\d\d)(?:[ T]?\d{{4}}(?:\d\d)?)?",
    )
]
_EXCEL_SERIAL = re.compile(r"([1-6]\d{4})(?:\.\d+)?")
_EXCEL_EPOCH = date(1899, 12, 30)
_YEARS = range(1868, 2100)


@lru_cache(maxsize=1 << 14)
def read_date(written: str) -> date | None:
    """None for what is no date, and for what could be several, as 01/02/2024 and 24/1/5 could."""
    text = unicodedata.normalize("NFKC", written).strip().upper()
    if serial := _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + timedelta(int(serial[1]))
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not found:
        return None
    year = int(found["full"] or _ERAS[found["era"]] + int(found["year"].replace("元", "1")))
    try:
        return date(year, int(found["month"]), int(found["day"])) if year in _YEARS else None
    except ValueError:
        return None
