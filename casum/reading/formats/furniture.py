"""The parts of a web page that its own markup says are not the article."""

import re
from collections import Counter

from lxml.html import HtmlElement

from casum.document import BlockKind
from casum.reading.formats.markup import HEADINGS, LeftOut, placed_passages, words_of
from casum.reading.layout import is_finished

_TAGS = {"nav", "aside", "footer", "figure", "dialog", "menu", "address", "label"}
_ROLES = {"navigation", "banner", "complementary", "contentinfo", "dialog", "alertdialog"}
_NAMES = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|breadcrumbs?|masthead|side-?bar|footer|cookies?"
    r"|consent|gdpr|banner|modal|popup|paywall|newsletter|subscribe|subscription|signup|promo|ads?"
    r"|advert\w*|sponsor\w*|share|sharing|social|related|recommended|trending|popular|teaser|bio"
    r"|byline|author|cap|caption|credit|pull-?quote|comment-(?:list|area|section|thread)|comments?"
    r"|(?:media|image|img|photo)[_-]+desc\w*|disqus|tags|toc|infobox|hatnote|references|footnotes"
    r"|gallery|slideshow|copyright|sr-only|visually-?hidden|screen-reader-text"
    r"|twitter-tweet)(?![a-z])"
)
# Blog engines copy a post's tags and options into its class names.
_DESCRIPTIVE = re.compile(r"\b(?:tag|category|has|with|no|is)-\S+")
_STORY = re.compile(r"(?:article|entry|post|story)[_-]*(?:body|content|text)(?![\w-])")
_AFTERWORD = re.compile(
    r"(?:\d+ |reader.?s?.? )?comments\W*\d*\W*|most (?:read|popular)"
    r"|(?:related|more) (?:stories|articles|news)",
    re.IGNORECASE,
)
_LINKED_HEADING = "(.//h2 | .//h3 | .//h4)[a[@href] or ancestor::a]"
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_KINDS = {
    **dict.fromkeys(("figure", "caption", "cap"), BlockKind.CAPTION),
    **dict.fromkeys(("references", "footnotes", "pullquote", "pull-quote"), BlockKind.NOTE),
}
_OTHER_STORIES = {"gallery", "slideshow", "related", "recommended", "trending", "popular"}
_INLINE = ("a", "span", "em", "strong", "b", "i", "label", "code", "cite")


def names_of(element: HtmlElement) -> str:
    """Its class and id, as words. An id that is made from a section's heading says nothing."""
    name = element.get("id", "")
    heading = next((each for each in [element, *element[:2]] if each.tag in HEADINGS), None)
    if name and heading is not None and not _AFTERWORD.fullmatch(words := words_of(heading)):
        letters = [re.sub(r"[\W\d_]", "", each).lower() for each in (name, words)]
        name = "" if letters[1] and letters[0].endswith(letters[1]) else name
    names = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", f"{element.get('class', '')} {name}")
    return _DESCRIPTIVE.sub("", names.lower())


def find_furniture(page: HtmlElement, headline: HtmlElement | None) -> LeftOut:
    """Menus, sidebars, comments and the like. Hidden words within a sentence are removed."""
    cores = page.xpath("//main | //body | //*[@itemprop='articleBody']")
    cores += [] if headline is None else [headline]
    spared = {each for core in cores for each in (core, *core.iterancestors())}
    sure, named = _afterwords(page, headline, spared), {}
    for element in list(page.iter()):
        if element in spared or not (reason := _reason(element)):
            continue
        if element.tag in _INLINE and _is_in_sentence(element):
            if reason.endswith(("only", "hidden", "reader-text")):
                element.clear(keep_tail=True)
        elif reason in _TAGS | _ROLES or reason.startswith(("comments", "comment-")):
            sure[element] = reason
        else:
            named[element] = reason
    certain = _as_furniture(sure)
    prose = _prose(page, certain)
    for wrapper in _wrappers(page, headline, prose) & named.keys():
        if named[wrapper] not in _OTHER_STORIES or prose[page] - prose[wrapper] < 500:
            del named[wrapper]
    return _as_furniture(named) | certain


def _as_furniture(reasons: dict[HtmlElement, str]) -> LeftOut:
    return {
        element: (_KINDS.get(reason, BlockKind.FURNITURE), f"the page marks it as “{reason}”")
        for element, reason in reasons.items()
    }


def _reason(element: HtmlElement) -> str | None:
    if element.tag in _TAGS:
        return str(element.tag)
    if not element.attrib:
        return None
    if element.get("role") in _ROLES:
        return str(element.get("role"))
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return "hidden"
    return named[0] if (named := _NAMES.search(names_of(element))) else None


def _is_in_sentence(element: HtmlElement) -> bool:
    before, parent = element.getprevious(), element.getparent()
    around = f"{(parent.text if before is None else before.tail) or ''}{element.tail or ''}"
    return parent is not None and (len(around.strip()) > 12 or _is_short_part(element, parent))


def _is_short_part(element: HtmlElement, parent: HtmlElement) -> bool:
    own = len(element.text_content())
    return parent.tag in ("p", "li") and len(parent) < 50 and len(parent.text_content()) > own + 30


def _afterwords(
    page: HtmlElement, headline: HtmlElement | None, spared: set[HtmlElement]
) -> dict[HtmlElement, str]:
    """What follows a heading such as "3 Comments", and teasers, which may outweigh a story."""
    found = {}
    for heading in page.iter(*HEADINGS[1:]):
        if _AFTERWORD.fullmatch(words_of(heading)) and heading.xpath("preceding-sibling::p[1]"):
            for sibling in heading.itersiblings():
                if sibling.tag == "p" or sibling in spared or sibling in found:
                    break
                found[sibling] = words_of(heading)
    if headline is not None and headline.xpath("ancestor::article//p"):
        for teaser in page.xpath(f"//article[count(.//p) < 3][{_LINKED_HEADING}]"):
            if teaser not in spared and not teaser.xpath("ancestor::article"):
                found[teaser] = "another article"
    return found


def _prose(page: HtmlElement, left_out: LeftOut) -> Counter[HtmlElement]:
    """How many characters of whole sentences each element holds."""
    sizes: Counter[HtmlElement] = Counter()
    for passage, holder in placed_passages(page, left_out):
        if passage.is_prose and is_finished(passage.text):
            for element in (holder, *holder.iterancestors()):
                sizes[element] += len(passage.text)
    return sizes


def _wrappers(
    page: HtmlElement, headline: HtmlElement | None, prose: Counter[HtmlElement]
) -> set[HtmlElement]:
    """The elements that hold the story, though named after a sidebar or paywall beside it.

    They have most of the prose of the page, or of the article that the headline is in.
    """
    around = () if headline is None else headline.iterancestors("article", "main")
    scope = next((each for each in around if prose[each] > prose[page] / 10), page)
    inside = set(scope.iter())
    stories = [
        element
        for element, size in prose.items()
        if size > prose[page] / 2
        or (size > prose[scope] / 2 and element in inside)
        or (size > prose[scope] / 4 and _STORY.search(names_of(element)))
    ]
    return {each for story in stories for each in (story, *story.iterancestors())}
