"""Which columns of a table, or keys of a JSON record, hold the text, the id and the kept fields."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from medrules.corpus.headers import (
    ID_COLUMNS,
    TEXT_COLUMNS,
    clinical_columns,
    has_name,
    is_header,
    is_sentence,
    listing,
)
from medrules.corpus.rows import header_key
from medrules.corpus.source import COLUMN, Item, ReadOptions, Source
from medrules.corpus.streams import is_damaged
from medrules.messages import advice, tr


def choose_hint() -> str:
    return advice("choose with {option}, once for each column to read", "--text-column")


class ColumnError(Exception):
    """Carries a message and a hint."""


@dataclass(frozen=True)
class Columns:
    """Positions in a row, by the name that the results use. The user has not ruled out those in `unread`."""

    texts: dict[str, int]
    id: int | None
    kept: dict[str, int]
    unread: tuple[int, ...] = ()

    @property
    def used(self) -> list[int]:
        return [*self.texts.values(), *self.kept.values(), *([] if self.id is None else [self.id])]

    def records(self, source: Source, line: int, cells: Sequence[str] | dict[int, str]) -> Iterator[Item]:
        name = "" if self.id is None else cells[self.id].strip()
        for column, at in self.texts.items():
            fields = {field: cells[place] for field, place in self.kept.items()}
            if len(self.texts) > 1 or COLUMN in source.options.keep:
                fields.setdefault(COLUMN, column)
            yield source.record(line, name, cells[at], fields=fields)


def names_text(names: Sequence[str], options: ReadOptions) -> bool:
    return has_name(names, options.text_columns or TEXT_COLUMNS)


def names_id(names: Sequence[str], options: ReadOptions) -> bool:
    return has_name(names, (options.id_column,) if options.id_column else ID_COLUMNS)


def choose_columns(
    found: Sequence[str],
    options: ReadOptions,
    groups: Sequence[str] = (),
    sample: Iterable[Sequence[str]] = (),
) -> Columns:
    """`found` are the names, `groups` the heading above each, and `sample` some of the rows below."""
    unnamed = {at for at, name in enumerate(found) if not name.strip()}
    names = [f"column {at + 1}" if at in unnamed else name for at, name in enumerate(found)]
    keys = [header_key(name) for name in names]

    def place(name: str, option: str) -> int:
        if names.count(name) == 1:
            return names.index(name)
        count = keys.count(header_key(name))
        if count > 1:
            raise ColumnError(
                tr("{count} columns are named {name}", count=count, name=name), tr("rename all but one")
            )
        if not count:
            raise ColumnError(
                tr("there is no column {name}; {found}", name=name, found=_described(found)),
                advice("check {option}", option),
            )
        return keys.index(header_key(name))

    def under(heading: str) -> dict[str, int]:
        return {names[at]: at for at, group in enumerate(groups) if header_key(group) == header_key(heading)}

    def texts_named(name: str) -> dict[str, int]:
        return (header_key(name) not in keys and under(name)) or {name: place(name, "--text-column")}

    usual = [name for name in TEXT_COLUMNS if header_key(name) in keys] or list(filter(under, TEXT_COLUMNS))
    if not options.text_columns and not usual:
        raise ColumnError(
            tr("no text column was recognised; {found}", found=_described(found)),
            advice("name it with {option}", "--text-column"),
        )
    texts = {
        name: at for given in options.text_columns or usual[:1] for name, at in texts_named(given).items()
    }
    id_name = options.id_column or next((name for name in ID_COLUMNS if header_key(name) in keys), None)
    kept = {name: place(name, "--keep") for name in options.keep if name != COLUMN or name in keys}
    usual_fields = [name for name in options.keep_if_there if keys.count(header_key(name)) == 1]
    kept |= {name: keys.index(header_key(name)) for name in usual_fields}
    chosen = Columns(texts, place(id_name, "--id-column") if id_name else None, kept)
    if options.text_columns:
        return chosen
    unread = set(range(len(names))).difference(chosen.used)
    others = {*clinical_columns(names), *(at for name in usual for at in texts_named(name).values())}
    for cells in sample:
        others.update(at for at, cell in enumerate(cells) if is_sentence(cell))
        # A heading that is merged across several columns leaves all but the first with no name.
        others.update(at for at in unnamed if at < len(cells) and not cells[at].isascii())
    if others & unread:
        listed = listing(names, sorted(others & unread | set(texts.values())))
        raise ColumnError(tr("several columns may hold the text: {listed}", listed=listed), choose_hint())
    return Columns(texts, chosen.id, kept, tuple(sorted(unread)))


def _described(names: Sequence[str]) -> str:
    if any(map(is_damaged, names)):
        return advice("the first row is not valid text, so the file may need {option}", "--encoding") or tr(
            "the first row is not valid text: save the file as UTF-8"
        )
    if not is_header(names):
        return tr("the {count} names found do not look like a header, and are not shown", count=len(names))
    return tr(
        "the columns are {names}", names=listing(names, [at for at, name in enumerate(names) if name.strip()])
    )
