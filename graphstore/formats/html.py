"""The article of a web page, without its menus, notices and comments."""

import re
import warnings
from collections.abc import Iterator
from copy import deepcopy

from lxml.html import HtmlElement
from msgspec import structs

from graphstore.errors import UnreadableError
from graphstore.formats import markup
from graphstore.formats.characters import one_line
from graphstore.formats.dates import is_date
from graphstore.formats.files import File, Result
from graphstore.formats.markup import TextBlock
from graphstore.formats.text import date_in_credit, split_head, unmarked
from graphstore.text.words import letters

with warnings.catch_warnings(action="ignore"):  # Its downloader, which is never used here, warns of missing extras.
    import trafilatura
    from trafilatura.settings import Extractor

_FURNITURE = re.compile(
    r"cookie|(?:^|\s)(?:consent|gdpr|onetrust|disqus|comment(?!ary|s?[_-](?:open|enabled|allowed|closed))"
    r"|(?:sr-only|visually-?hidden|screen-reader-text|noprint|mw-editsection)(?:\s|$))",
    re.IGNORECASE,
)
_GLUED = re.compile(r"[a-z][A-Z\d]|\d[A-Z]|[.,:;!?][A-Z]|:\d")
_USUAL_SHORTEST = 250
_PIECE = 24
"""So many letters in a row tell a passage from any other."""
_CREDIT_BLOCKS = 6
_DATE_NAMES = (
    "article:published_time datepublished og:published_time parsely-pub-date citation_publication_date "
    "dcterms.issued dc.date.issued dc.date pubdate publishdate publish-date publication_date date"
)


def read(file: File) -> Iterator[Result]:
    page = markup.parse(file.markup())
    about = trafilatura.extract_metadata(deepcopy(page), date_config={"extensive_search": False, "original_date": True})
    site = page.xpath("string(//meta[@property='og:site_name']/@content)") or about.sitename
    date = _stated_date(page)
    changed = re.search(r'"dateModified"\s*:\s*"(\d{4})-', " ".join(page.xpath("//script/text()")))
    if changed and date and date[:4].isdigit() and int(changed[1]) > int(date[:4]) + 1:
        yield file.note(
            f"it is dated by its first publication in {date[:4]}, but says that it was changed in {changed[1]}"
        )
    _drop_furniture(page)
    _part_neighbours(page)
    date = date or page.xpath("string((//article//time/@datetime | //main//time/@datetime)[1])")
    shown = list(markup.blocks(page))
    chosen = _article(page, shown)
    if not chosen:
        raise UnreadableError("no article found; if scripts draw the page, save it from a browser")
    headline = _headline(page, shown, one_line(about.title))
    title = one_line(unmarked(headline.text)) if headline else one_line(about.title)
    above = set(shown[: shown.index(headline) + 1]) if headline else set()
    below = [block for block in chosen if block not in above or (block.text.endswith(".") and block is not headline)]
    article = split_head(markup.joined(below or chosen), title)
    date = date or article.date or (headline and _date_below(shown[shown.index(headline) + 1 :]))
    url = file.path if re.match("(?i)https?://", file.path) and not file.inside else about.url
    yield from file.whole(structs.replace(article, date=date, source=article.source or site, url=url or article.url))


def _headline(page: HtmlElement, shown: list[TextBlock], title: str | None) -> TextBlock | None:
    """The article's first heading, or the block that the page's title repeats before the site's name."""
    for heading in page.xpath("(//article//h1)[1]"):
        return next((block for block in shown if block.holder is heading), None)
    alike = [b for b in shown if title and re.match(rf"{re.escape(unmarked(b.text[:300]))}(?:$| [|:·–—-])", title)]
    return next((block for block in alike if block.holder.tag == "h1"), next(iter(alike), None))


def _date_below(following: list[TextBlock]) -> str | None:
    """The date among the credits under a headline, which stand before the text or straight after a summary."""
    paragraphs = 0
    for block in following[:_CREDIT_BLOCKS]:
        if date := date_in_credit(block.text):
            return date
        if (paragraphs := paragraphs + block.text.endswith((".", ":", "。"))) > 1 or block.text.endswith(":"):
            break
    return None


def _article(page: HtmlElement, shown: list[TextBlock]) -> list[TextBlock]:
    """trafilatura says which blocks are the article. Their words come from the page, since it glues and cuts some."""
    # What is shorter than this, trafilatura discards for the page's whole text as one run.
    shortest = min(_USUAL_SHORTEST, 1 + sum(len(paragraph.text_content()) for paragraph in page.iter("p")) // 3)
    options = Extractor(output_format="txt", comments=False, fast=True)
    options.min_extracted_size = shortest
    extracted = trafilatura.extract(deepcopy(page), options=options) or ""
    lines, whole = {_alphabetic(line) for line in extracted.splitlines()}, _alphabetic(extracted)
    pieces = {hash(whole[at : at + _PIECE]) for at in range(len(whole) - _PIECE + 1)}

    def is_extracted(text: str) -> bool:
        own = [hash(text[at : at + _PIECE]) in pieces for at in range(0, len(text) - _PIECE + 1, 4)]
        return text in lines or 2 * sum(own) > len(own)

    found = [is_extracted(text) and bool(text) for block in shown for text in [_alphabetic(block.text)]]
    prose = [b.holder for b, is_found in zip(shown, found, strict=True) if is_found and len(b.text) > 2 * _PIECE]
    kinds = {_kind(holder) for holder in prose if holder.tag == "p"}
    bodies = {holder.getparent() for holder in prose if holder.tag == "p"}
    tables = {block.holder.getparent() for block, is_found in zip(shown, found, strict=True) if is_found}
    area = _common_ancestor(prose) if len(set(prose)) > 1 else page
    inside = set(area.iter())

    def belongs(block: TextBlock, is_found: bool) -> bool:
        holder = block.holder
        if holder.tag == "tr":
            return holder.getparent() in tables and (holder in inside or is_found)
        if _is_link(holder) and next(holder.iterancestors("table"), None) is not None:  # A box of links to other pages.
            return False
        if is_found:
            return holder in inside or not _is_link(holder)
        if block.text.startswith("##"):
            return holder in inside and holder.getparent() in bodies and not _is_link(holder)
        # An article may stand in several containers, of which trafilatura takes one.
        is_alike = _kind(holder) in kinds and (holder.getparent() in bodies or any(_kind(holder)[2]))
        return is_alike and not _is_link(holder)

    return [block for block, is_found in zip(shown, found, strict=True) if belongs(block, is_found)]


def _alphabetic(text: str) -> str:
    """Digits are left out, since note marks are."""
    return re.sub(r"\d", "", letters(text))


def _kind(holder: HtmlElement) -> tuple[object, object, tuple[str, ...]]:
    """The article that a block is in, its tag, and the classes of itself and its nearest containers."""
    around = [holder, *holder.iterancestors()]
    classes = [element.get("class", "") for element in around[:3]]
    article = next((element for element in around if element.tag == "article"), None)
    return article, holder.tag, tuple(classes[:2] if any(classes[:2]) else classes)


def _is_link(holder: HtmlElement) -> bool:
    linked = sum(len(link.text_content()) for link in holder.iterfind(".//a[@href]"))
    return 2 * linked > len(holder.text_content().strip())


def _common_ancestor(holders: list[HtmlElement]) -> HtmlElement:
    above_last = {holders[-1], *holders[-1].iterancestors()}
    return next(element for element in (holders[0], *holders[0].iterancestors()) if element in above_last)


def _part_neighbours(page: HtmlElement) -> None:
    """Style sheets set apart elements that have no space between them, as in a byline and its date."""
    for element in page.xpath("//a | //time | //span[@class] | //label"):
        following = element.getnext()
        if not element.tail and following is not None and following.tag in ("a", "time", "span", "label"):
            meeting = element.text_content()[-1:] + following.text_content()[:1]
            element.tail = " " if _GLUED.fullmatch(meeting) else None


def _drop_furniture(page: HtmlElement) -> None:
    """Beside a short article a long notice or a thread of comments would be taken for the content."""
    holders = {holder for headline in page.iter("h1") for holder in headline.iterancestors()}
    holders.update(page.xpath("//body | //main | //main/ancestor::* | (//article)[1]/ancestor-or-self::*"))
    for element in page.xpath("//div[@title='header' or @title='footer']"):  # A word processor's running lines.
        element.tag = "footer"
    for element in page.xpath("//body//*"):
        named = _FURNITURE.search(f"{element.get('id', '')} {element.get('class', '')}")
        is_named = (
            named and element.tag != "article" and not (element.tag in ("a", "span") and "co" in named[0].lower())
        )
        if (is_named or element.tag in ("nav", "footer", "aside", "dialog", "del")) and element not in holders:
            element.drop_tree()
    for hidden in holders.intersection(page.iter("del")):  # A script shows such a page once it has loaded.
        hidden.tag = "div"


def _stated_date(page: HtmlElement) -> str | None:
    """The date of publication that the page states. trafilatura's own would be a guess from any date in sight."""
    stated = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower(): meta.get("content")
        or meta.get("datetime")
        for meta in reversed(page.xpath("//meta | //*[@itemprop='datePublished']"))
    }
    linked = re.search(
        r'"datePublished"\s*:\s*"([^"]+)"', " ".join(page.xpath("//script[contains(@type, 'ld+json')]/text()"))
    )
    dates = [stated.get(name) for name in _DATE_NAMES.split()]
    dates.insert(1, linked[1].replace("\\/", "/") if linked else None)
    return next((date for date in dates if date and is_date(date)), None)
