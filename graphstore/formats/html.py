"""The article of a web page, without its menus, notices and comments."""

import re
import warnings
from collections.abc import Iterator
from itertools import accumulate

from lxml import etree
from lxml.html import HtmlElement
from msgspec import structs

from graphstore.errors import UnreadableError
from graphstore.formats import limits
from graphstore.formats.characters import one_line, tidy
from graphstore.formats.dates import is_date
from graphstore.formats.files import File, Result
from graphstore.formats.markup import plain_text
from graphstore.formats.text import split_head

with warnings.catch_warnings(action="ignore"):  # Its downloader, which is never used here, warns of missing extras.
    import trafilatura
    from trafilatura.settings import Extractor

_FURNITURE = re.compile(
    r"cookie|(?:^|\s)(?:consent|gdpr|onetrust|disqus|comment(?!ary|s?[_-](?:open|enabled|allowed|closed)))",
    re.IGNORECASE,
)
_USUAL_SHORTEST = 250
_DATE_NAMES = (
    "article:published_time datepublished og:published_time parsely-pub-date citation_publication_date "
    "dcterms.issued dc.date.issued dc.date pubdate publishdate publish-date publication_date date"
)


def read(file: File) -> Iterator[Result]:
    # trafilatura takes a fragment for something other than HTML.
    source = re.sub(r"^\s*<\?xml[^>]*>", "", tidy(file.text()))
    page = trafilatura.load_html(source if "<html" in source.lower() else f"<html><body>{source}</body></html>")
    if page is None:
        raise UnreadableError("not HTML; give it the extension of its format")
    steps = (1 if event == "start" else -1 for event, _ in etree.iterwalk(page, ("start", "end")))
    limits.check_depth(max(accumulate(steps)))
    about = trafilatura.extract_metadata(page, date_config={"extensive_search": False, "original_date": True})
    site = page.xpath("string(//meta[@property='og:site_name']/@content)") or about.sitename
    date = _stated_date(page)
    _drop_furniture(page)
    headline = one_line(page.xpath("string((//article//h1)[1])"))
    date = date or page.xpath("string((//article//time/@datetime | //main//time/@datetime)[1])")
    text = _article_text(page)
    if not text:
        raise UnreadableError("no article found; if scripts draw the page, save it from a browser")
    title = headline or one_line(about.title)
    first, _, rest = text.partition("\n\n")
    if rest and title and title.startswith(first):  # A page's own title often ends with the site's name.
        title, text = first, rest
    article = split_head(text, title)
    url = file.path if re.match("(?i)https?://", file.path) and not file.inside else about.url
    yield from file.whole(
        structs.replace(article, date=date or article.date, source=article.source or site, url=url or article.url)
    )


def _article_text(page: HtmlElement) -> str:
    # trafilatura would make a block of each of these, in the middle of its sentence.
    for element in page.xpath("//q | //code[not(ancestor::pre)]"):
        if element.tag == "q":
            element.text, element.tail = f"“{element.text or ''}", f"”{element.tail or ''}"
        element.drop_tag()
    # What is shorter than this, trafilatura discards for the page's whole text as one run.
    shortest = min(_USUAL_SHORTEST, 1 + sum(len(paragraph.text_content()) for paragraph in page.iter("p")) // 3)
    options = Extractor(output_format="html", comments=False, fast=True)
    options.min_extracted_size = shortest
    html = trafilatura.extract(page, options=options)
    return plain_text(html or "")


def _drop_furniture(page: HtmlElement) -> None:
    """Beside a short article a long notice or a thread of comments would be taken for the content."""
    holders = {holder for headline in page.iter("h1") for holder in headline.iterancestors()}
    holders.update(page.xpath("//body | //main | //main/ancestor::* | (//article)[1]/ancestor-or-self::*"))
    for element in page.xpath("//body//*"):
        named = _FURNITURE.search(f"{element.get('id', '')} {element.get('class', '')}")
        is_named = named and element.tag not in ("a", "span", "article")
        if (is_named or element.tag in ("nav", "footer", "aside", "dialog", "del")) and element not in holders:
            element.drop_tree()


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
