"""The usual names of a report's fields, in a table's header, a JSON object or the head of a text."""

from collections.abc import Iterable
from functools import lru_cache

from graphstore.model.inputs import ReadOptions
from graphstore.text.words import letters

# Best first, and compared by their letters and digits alone.
USUAL_NAMES = {
    "text": "text fulltext body content articletext articlebody bodytext contenttext maintext article story report "
    "document message description summary abstract 正文 内容",
    "id": "id docid documentid articleid docno guid uuid 编号",
    "title": "title headline heading subject 标题",
    "date": "date published publishedat datepublished publisheddate publicationdate publishdate pubdate datetime "
    "timestamp posted created createdat 日期 发布时间",
    "source": "source outlet publisher publication sourcename newspaper agency site 来源",
    "url": "url link weburl permalink 链接",
    "collection": "collection",
}
_NAMES = {field: names.split() for field, names in USUAL_NAMES.items()}


def named_columns(options: ReadOptions) -> dict[str, str]:
    """The fields whose column the user has named."""
    named = {
        "text": options.text_column,
        "id": options.id_column,
        "title": options.title_column,
        "date": options.date_column,
        "source": options.source_column,
        "url": options.url_column,
    }
    return {field: name for field, name in named.items() if name}


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...], options: ReadOptions) -> dict[str, str]:
    """The column that holds each field, among those that there are."""
    present = {letters(name): name for name in reversed(names)}
    named = {
        field: name if name in names else present.get(letters(name)) for field, name in named_columns(options).items()
    }
    found = {field: name for field, name in named.items() if name}
    for field, usual in _NAMES.items():
        free = (present[name] for name in usual if name in present and present[name] not in found.values())
        if field not in named and (column := next(free, None)):
            found[field] = column
    return found


def no_text_column(names: Iterable[str], options: ReadOptions) -> str:
    """Why rows with these columns cannot be read."""
    listed = ", ".join(name.strip() for name in names if name.strip())[:200]
    wanted = repr(options.text_column) if options.text_column else "of text"
    return f"no column {wanted} among: {listed}; name it with --text-column"
