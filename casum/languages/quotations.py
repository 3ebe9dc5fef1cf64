"""Finding the text between quotation marks."""

import re

from casum.document import Span

_DOUBLE_MARK = re.compile(r"""``|''|["“”„«»]""")
_SINGLE_QUOTATION = re.compile(
    r"""(?<![\w`'’.,!?])[‘`'](?![`']|\d0s|(?:s|em|n|til)\b)  # an opening mark,
        (?:(?:(?!\s[‘`']\w).)*['’](?!\w)|.*)                 # to the last closing one or the end
      | ^[^‘`]*?[,.!?]['’](?![\w'])                          # or a closing mark alone""",
    re.VERBOSE,
)


def quoted_spans(text: str) -> list[Span]:
    """The quoted stretches, including those that began before `text` or end after it."""
    spans = []
    opened: list[int] = []
    for mark in _DOUBLE_MARK.finditer(text):
        before, after = text[: mark.start()][-1:], text[mark.end() :][:1]
        if mark[0] in ('"', "''"):
            starts, ends = before in " ([—-:", after in " .,;:!?)]—-"
            if starts and ends and not opened and len(_DOUBLE_MARK.findall(text)) % 2:
                return [(0, len(text))]  # a lone mark between spaces could face either way
            opens = starts and not (ends and opened)
        else:
            opens = mark[0] not in "”»"
        if opens:
            opened.append(mark.start())
        else:
            spans.append((opened.pop() if opened else 0, mark.end()))
    spans += [(start, len(text)) for start in opened]
    if "'" in text or "’" in text or "‘" in text or "`" in text:
        spans += [match.span() for match in _SINGLE_QUOTATION.finditer(text)]
    return spans
