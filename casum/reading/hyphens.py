"""Words broken at the end of a line, rejoined with or without their hyphen."""

import re

from casum.languages.english.words import word_set

PAGE_BREAK = "\f"
"""May follow a line end. It is kept, so that a caller can find its pages afterwards."""

_BREAK = re.compile(r"(?<![\w-])([\w-]{0,40}[^\W_])-\n(\f*)[ \t]*([^\W_]+)(?=(-?))")
_PADDED = re.compile(r"-(?<=[^\W_]-) ++\n")
_FIRST_PARTS = word_set(
    """self well ill long short high low full part half all non anti cross best first second third
    one two three four five six seven eight nine ten twenty thirty forty fifty sixty seventy eighty
    ninety year world state large small old far so semi vice"""
)
_LAST_PARTS = word_set(
    """based term old year month week day hour minute scale owned run led free related known called
    made class level wide making off up mile"""
)
_ENDINGS = re.compile(
    r"(?:e[rn]s?|est|ed|en\w+|ing|ly|ness|ments?|ial\w*|i[cs]\w+|[st]ions?|teen\w*|t[hy]|ty\w+|ways?"
    r"|lights?|ner\w*|ant|ary|age|ow\w*|ther\w*|ground|ish|less|ble|able|ance|ence|ures?|ous)\Z"
)


def mend_hyphens(text: str) -> str:
    """Turn "infra-⏎structure" into one word, and "long-⏎term" into "long-term"."""
    if "- " in text:
        text = _PADDED.sub("-\n", text)
    if "-\n" not in text:
        return text
    sample = text[:2_000_000].lower()
    words = re.findall(r"\w+(?:-\w+)*", _BREAK.sub(" ", sample))
    known, breaks = set(words), _BREAK.findall(sample)
    # Browsers and word processors break a line only at a hyphen that was there already.
    syllables = len(breaks) * 200 > len(words) or any(a + b in known for a, _, b, _ in breaks)

    def mended(found: re.Match[str]) -> str:
        left, pages, right, more = found.groups()
        if right in ("and", "or", "to") and not more and (left + right).lower() not in known:
            return f"{left}- {pages}{right}"  # "pre- and post-war"
        keep = _is_compound(left, right, bool(more), known, syllables)
        return f"{left}{'-' * keep}{pages}{right}"

    return _BREAK.sub(mended, text)


def _is_compound(left: str, right: str, more: bool, known: set[str], syllables: bool) -> bool:
    if not (left[-1].isalpha() and right.isalpha()) or (right[0].isupper() and not left.isupper()):
        return True
    left, right = left.lower(), right.lower()
    if f"{left}-{right}" in known or left + right in known:  # the text's own spelling decides
        return f"{left}-{right}" in known
    if _ENDINGS.match(right):
        return False
    if left in _FIRST_PARTS or "-" in left or more or len(left) == 1 or not syllables:
        return True
    return len(left) > 3 and (right in _LAST_PARTS or (len(right) > 3 and {left, right} <= known))
