"""A saved web page's article, without its menus, banners and comments."""

import copy
import datetime
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Iterator

import lxml.etree
from lxml.html import HtmlElement

from casum.document import BlockKind, DateSource, Document
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.dates import find_date, find_stamp
from casum.reading.formats.furniture import find_furniture, names_of
from casum.reading.formats.markup import (
    HEADINGS,
    LeftOut,
    parse,
    placed_passages,
    set_aside,
    strip_non_text,
    words_of,
)
from casum.reading.head import is_date_line, is_release_line
from casum.reading.layout import is_finished
from casum.reading.passages import Passage, join_passages

with warnings.catch_warnings(action="ignore"):  # about downloads, which casum never makes
    import htmldate
    import trafilatura

_PUBLISHED = re.compile(r"publish|pubdate|issued|created|^(?:dc\w*\.|citation_|article[.:_])?date$")
_UTC = re.compile(r"(?:Z|[-+]00:?00|GMT|UTC)\s*\Z")
_OUTSIDE = "outside the article"
_SPACES = re.compile(r"\s{200,}")
_LARGEST = 20_000
"""Elements. trafilatura takes long over more, and so large a page is nearly all content."""

_Placed = list[tuple[Passage, HtmlElement]]


def read(file: Content) -> Found:
    """The article, its headline and the day that it was first published."""
    return read_page(file.name, file.text)


def read_page(name: str, markup: str) -> Found:
    """The article comes first in the text, and then whatever stood around it."""
    page = parse(markup)
    original = copy.deepcopy(page)
    strip_non_text(page)
    headline = _headline(page)
    title = _title(page, headline)
    furniture = find_furniture(page, headline)
    placed = placed_passages(page, set_aside(page) | furniture)
    passages = list(_article(placed, _extracted(page, furniture), headline))
    if not any(each.is_prose for each in passages):
        raise InputError(
            "it has no text outside its menus and scripts. Open it in a browser and save it as "
            "a complete page or a PDF."
        )
    first = next(n for n, each in enumerate(passages) if each.kind is not BlockKind.FURNITURE)
    text, blocks = join_passages(_merged(passages[first:] + passages[:first]))
    date = _date(original, page, headline)
    return [Document(name, text, title, date, (), blocks, DateSource.FIELD)]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _extracted(page: HtmlElement, furniture: LeftOut) -> str | None:
    """The letters of what trafilatura takes for the article, once the known furniture is gone."""
    elements = list(page.iter())
    if len(elements) > _LARGEST:
        return None
    bare = copy.deepcopy(page)
    for element, twin in zip(elements, list(bare.iter()), strict=True):
        if element in furniture:
            twin.clear(keep_tail=True)
        # Its time grows as the square of a run of spaces.
        twin.text, twin.tail = (each and _SPACES.sub(" ", each) for each in (twin.text, twin.tail))
    found = trafilatura.extract(bare, include_comments=False)
    return "".join(_words(found)) if found else None


def _article(
    placed: _Placed, extracted: str | None, headline: HtmlElement | None
) -> Iterator[Passage]:
    """The passages, with any prose that is outside the article marked as furniture.

    trafilatura may stop at an advert, or miss a standfirst. So the article also has the sentences
    that are built as its passages are, that share their wrapper, or that lead from the headline.
    """
    taken = [p.is_prose and "".join(_words(p.text))[:80] in (extracted or "") for p, _ in placed]
    sure = [n for n, (passage, _) in enumerate(placed) if taken[n] and len(passage.text) > 40]
    if not sure:
        yield from (passage for passage, _ in placed)
        return
    sizes: Counter[tuple[str, ...]] = Counter()
    for number in sure:
        sizes[_build(placed[number][1])] += len(placed[number][0].text)
    usual = {build for build, size in sizes.items() if size > sizes.total() / 4}
    wrappers = {placed[n][1].getparent() for n in sure if _build(placed[n][1]) in usual}
    top = next((n for n, (_, holder) in enumerate(placed) if holder is headline), sure[0])
    for number, (passage, holder) in enumerate(placed):
        leads = top <= number < sure[0]
        if passage.kind is BlockKind.HEADING:
            inside = leads or sure[0] <= number <= sure[-1] or holder.getparent() in wrappers
        else:
            near = leads or holder in wrappers or holder.getparent() in wrappers
            inside = (
                not passage.is_prose
                or sure[0] <= number <= sure[-1]
                or _build(holder) in usual
                or (taken[number] and (near or is_finished(passage.text)))
                or (near and is_finished(passage.text) and len(passage.text) > 40)
            )
        yield passage if inside else Passage(passage.text, BlockKind.FURNITURE, reason=_OUTSIDE)


def _build(element: HtmlElement) -> tuple[str, ...]:
    """The tags that lead to it, and the classes of its nearest wrappers."""
    above = list(element.iterancestors())
    classes = (each.get("class", "") for each in above[:2])
    return element.tag, *(each.tag for each in above), *classes


def _merged(passages: list[Passage]) -> Iterator[Passage]:
    """A run of furniture with one reason, such as a menu's entries, as a single block."""
    for (kind, reason), run in itertools.groupby(passages, lambda each: (each.kind, each.reason)):
        if kind is BlockKind.FURNITURE:
            yield Passage("\n".join(each.text for each in run), kind, reason=reason)
        else:
            yield from run


def _date(original: HtmlElement, page: HtmlElement, headline: HtmlElement | None) -> str | None:
    stamps = _stated_dates(original)
    shown = _shown_date(page) or _date_under(headline)
    if not stamps:
        return shown or _likely_date(original)
    stated = find_stamp(stamps[0])
    # A stamp in UTC may be a day off the publisher's own, which the page shows or also states.
    if _UTC.search(stamps[0]):
        local = (find_stamp(each) for each in stamps if not _UTC.search(each))
        days = filter(None, [*local, _date_under(headline), shown, _date_in_address(original)])
        return next((day for day in days if stated and _are_adjacent(day, stated)), stated)
    return stated


def _likely_date(original: HtmlElement) -> str | None:
    """htmldate also looks in addresses and scripts, but takes a bare year for New Year's Day."""
    lxml.etree.strip_elements(original, "footer", "aside", "nav", with_tail=False)
    day = htmldate.find_date(original, extensive_search=False, original_date=True)
    return None if not day or day.endswith("-01-01") else day


def _are_adjacent(one: str, other: str) -> bool:
    return abs((datetime.date.fromisoformat(one) - datetime.date.fromisoformat(other)).days) <= 1


def _date_in_address(page: HtmlElement) -> str | None:
    addresses = page.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    return find_date(" ".join(addresses))


def _stated_dates(page: HtmlElement) -> list[str]:
    values = [
        tag.get("content") or tag.get("datetime") or ""
        for tag in page.xpath("//meta | //*[@itemprop='datePublished']")
        if _PUBLISHED.search(
            (tag.get("property") or tag.get("name") or tag.get("itemprop", "")).lower()
        )
    ]
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        values += re.findall(r'"datePublished"\s*:\s*"([^"]+)', script)
    return [value for value in values if find_stamp(value)]


def _shown_date(page: HtmlElement) -> str | None:
    """A date in the article's byline, not in a sidebar or a comment."""
    named = "contains(@class, 'date') or contains(@class, 'byline') or contains(@class, 'meta')"
    for element in page.xpath(f"//time | //body//*[{named} or contains(@class, 'publish')]")[:200]:
        around = " ".join(
            f"{each.tag} {names_of(each)}" for each in (element, *element.iterancestors())
        )
        elsewhere = re.search(
            r"aside|nav\b|masthead|related|comment|updated|modified|today", around
        )
        # The words are the publisher's local day, and the attribute may be UTC's.
        for words in () if elsewhere else (words_of(element), element.get("datetime", "")):
            if len(words) < 150 and (date := _first_published(words)):
                return date
    return None


def _date_under(headline: HtmlElement | None) -> str | None:
    below = [] if headline is None else headline.xpath("following::*[position() < 8]")
    return next(map(_first_published, filter(is_date_line, map(words_of, below))), None)


def _first_published(line: str) -> str | None:
    """The date in a line that may give the latest update first."""
    return find_date(line.lower().partition("published")[2]) or find_date(line)


def _headline(page: HtmlElement) -> HtmlElement | None:
    """The heading that the page's title repeats, since the first is often the site's name."""
    title = " ".join(page.xpath("//title/text() | //meta[@property='og:title']/@content"))
    headings = [heading for heading in page.iter(*HEADINGS[:3]) if words_of(heading)][:50]
    headings = [heading for heading in headings if not is_release_line(words_of(heading))]
    repeated = [heading for heading in headings if words_of(heading) in title]
    if repeated:
        return max(repeated, key=lambda heading: len(words_of(heading)))
    return next((heading for heading in headings if heading.tag == "h1"), None)


def _title(page: HtmlElement, headline: HtmlElement | None) -> str | None:
    if headline is not None:
        return words_of(headline)
    titles = page.xpath("//meta[@property='og:title']/@content") or page.xpath("//title/text()")
    return max(re.split(r" [|–—-] ", " ".join("".join(titles[:1]).split())), key=len) or None
