"""A saved web page's article, without its menus, banners and comments."""

import itertools
import re

from lxml.html import HtmlElement

from casum.document import DateSource, Document
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.dates import find_date, find_stamp
from casum.reading.formats.markup import (
    HEADINGS,
    drop,
    parse,
    passages_of,
    strip_non_text,
    words_of,
)
from casum.reading.head import is_date_line
from casum.reading.passages import join_passages

_FURNITURE_TAGS = {"nav", "aside", "footer", "figure", "dialog", "menu", "address"}
_FURNITURE_ROLES = {"navigation", "banner", "complementary", "contentinfo", "dialog", "alertdialog"}
_FURNITURE_NAMES = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|breadcrumbs?|masthead|sidebar|footer|cookies?|consent"
    r"|gdpr|banner|modal|popup|paywall|newsletter|subscribe|subscription|signup|promo|ads?|advert\w*"
    r"|sponsor\w*|share|sharing|social|related|recommended|trending|popular|teaser|byline|author|bio"
    r"|cap|caption|credit|pull-?quote|comment-(?:list|area|section|thread)|comments?"
    r"|(?:media|image|img|photo)[_-]+desc\w*|disqus|tags|toc|infobox|hatnote|references|footnotes"
    r"|copyright|sr-only|visually-?hidden|screen-reader-text|twitter-tweet)(?![a-z])"
)
# Blog engines copy a post's tags and options into its class names.
_DESCRIPTIVE = re.compile(r"\b(?:tag|category|has|with|no|is)-\S+")
_AFTERWORD = re.compile(
    r"(?:\d+ |reader.?s?.? )?comments\W*\d*\W*|most (?:read|popular)"
    r"|(?:related|more) (?:stories|articles|news)",
    re.IGNORECASE,
)
_LINKED_HEADING = "(.//h2 | .//h3 | .//h4)[a[@href] or ancestor::a]"
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_PUBLISHED = re.compile(r"publish|pubdate|issued|created|^(?:dc\w*\.|citation_|article[.:_])?date$")
_READABILITY_WORK = 3_000_000
"""Its time grows as a page's text times its depth, and so large a page is nearly all content."""


def read(file: Content) -> Found:
    """The article, its headline and the day that it was first published."""
    return read_page(file.name, file.text)


def read_page(name: str, markup: str) -> Found:
    page = parse(markup)
    date = _stated_date(page)
    strip_non_text(page)
    headline = _headline(page)
    title = _title(page, headline)
    date = date or _shown_date(page) or _date_under(headline)
    _drop_furniture(page, headline)
    text, blocks = join_passages(passages_of(_article(page, headline)))
    if not any(block.is_prose for block in blocks):
        raise InputError(
            "it has no text outside its menus and scripts. Open it in a browser and save it as "
            "a complete page or a PDF."
        )
    return [Document(name, text, title, date, (), blocks, DateSource.FIELD)]


def _names(element: HtmlElement) -> str:
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return _DESCRIPTIVE.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower())


def _stated_date(page: HtmlElement) -> str | None:
    values = [
        tag.get("content") or tag.get("datetime") or ""
        for tag in page.xpath("//meta | //*[@itemprop='datePublished']")
        if _PUBLISHED.search(
            (tag.get("property") or tag.get("name") or tag.get("itemprop", "")).lower()
        )
    ]
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        values += re.findall(r'"datePublished"\s*:\s*"([^"]+)', script)
    return next(filter(None, map(find_stamp, values)), None)


def _shown_date(page: HtmlElement) -> str | None:
    """A date in the article's byline, not in a sidebar or a comment."""
    named = "contains(@class, 'date') or contains(@class, 'byline') or contains(@class, 'meta')"
    for element in page.xpath(f"//time | //body//*[{named} or contains(@class, 'publish')]"):
        around = " ".join(
            f"{each.tag} {_names(each)}" for each in (element, *element.iterancestors())
        )
        elsewhere = re.search(
            r"aside|nav\b|masthead|related|comment|updated|modified|today", around
        )
        words = element.get("datetime") or words_of(element)
        if not elsewhere and len(words) < 150 and (date := _first_published(words)):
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
    repeated = [heading for heading in headings if words_of(heading) in title]
    if repeated:
        return max(repeated, key=lambda heading: len(words_of(heading)))
    return next((heading for heading in headings if heading.tag == "h1"), None)


def _title(page: HtmlElement, headline: HtmlElement | None) -> str | None:
    if headline is not None:
        return words_of(headline)
    titles = page.xpath("//meta[@property='og:title']/@content") or page.xpath("//title/text()")
    return max(re.split(r" [|–—-] ", " ".join("".join(titles[:1]).split())), key=len) or None


def _drop_furniture(page: HtmlElement, headline: HtmlElement | None) -> None:
    cores = page.xpath("//main | //body | //*[@itemprop='articleBody']")
    cores += [] if headline is None else [headline]
    spared = {each for core in cores for each in (core, *core.iterancestors())}
    for heading in list(page.iter(*HEADINGS[1:])):
        if _AFTERWORD.fullmatch(words_of(heading)) and heading.xpath("preceding-sibling::p[1]"):
            for sibling in list(heading.itersiblings()):
                if sibling.tag == "p" or sibling in spared:  # the story goes on
                    break
                drop(sibling)
    whole = len(page.text_content())
    pending = [page]
    while pending:
        element = pending.pop()
        if element not in spared and _is_furniture(element, whole):
            drop(element)
        else:
            pending += element


def _is_furniture(element: HtmlElement, whole: int) -> bool:
    if element.tag in _FURNITURE_TAGS or element.get("role") in _FURNITURE_ROLES:
        return True
    if not element.attrib:
        return False
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return True
    if not (named := _FURNITURE_NAMES.search(_names(element))):
        return False
    if element.tag in ("a", "span", "em", "strong", "b", "i") and _is_in_sentence(element):
        return named[0].endswith(("only", "hidden", "reader-text"))
    # A wrapper may be named after the sidebar or the paywall that it makes room for.
    return named[0].startswith(("comments", "comment-")) or len(element.text_content()) < whole / 2


def _is_in_sentence(element: HtmlElement) -> bool:
    return len(element.getparent().text_content()) > len(element.text_content()) + 30


def _article(page: HtmlElement, headline: HtmlElement | None) -> HtmlElement:
    """The part that the page marks as its article, or else the part that reads like one."""
    # Teasers for other stories may outweigh a short one.
    if headline is not None and headline.xpath("ancestor::article//p"):
        for teaser in page.xpath(f"//article[count(.//p) < 3][{_LINKED_HEADING}]"):
            if teaser not in headline.iterancestors() and not teaser.xpath("ancestor::article"):
                drop(teaser)
    whole = sum(len(each.text_content()) for each in page.iter("p"))
    for query in ("//*[@itemprop='articleBody']", "//article[not(ancestor::article)]", "//main"):
        parts = page.xpath(query)
        sizes = [sum(len(p.text_content()) for p in part.iter("p")) for part in parts]
        if parts and max(sizes) > whole / 2:
            return parts[sizes.index(max(sizes))]
    body = page.find("body")
    if body is None or sum(len(each.text_content()) for each in body.findall("p")) > whole / 2:
        return page
    work = itertools.accumulate(len(each.text_content()) + 100 for each in body.iter())
    if any(done > _READABILITY_WORK for done in work):
        return page

    import readability

    return parse(readability.Document(page).summary(html_partial=True))
