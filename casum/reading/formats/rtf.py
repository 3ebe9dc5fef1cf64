"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from casum.document import BlockKind
from casum.reading.content import Content, Found
from casum.reading.files import damaged
from casum.reading.formats.markup import holds_data
from casum.reading.formats.notation import superscript
from casum.reading.formats.office import office_document
from casum.reading.passages import Passage
from casum.reading.plain import tidy

# striprtf ignores formatting, so the words that it changes the meaning of are tagged first.
_UNTIL_OFF = r"(?:[^{}\\]|\\(?!plain|nosupersub|(?:strike|striked|deleted|v|up)0|par\b).)*+"
_STRUCK = re.compile(rf"\\(?:striked?1?|deleted|v)\b ?{_UNTIL_OFF}", re.DOTALL)
_RAISED = re.compile(rf"\\(?:super|up(?:[4-9]|\d\d))\b ?({_UNTIL_OFF})", re.DOTALL)
_TAGGED = re.compile("(.{0,4})\ue000([^\ue000\ue001]*)\ue001", re.DOTALL)


def read(file: Content) -> Found:
    """A paragraph for each of its own."""
    source = file.data.decode("latin-1").rstrip("\0 \r\n")  # its own escapes give the code page
    if not source.endswith("}"):
        raise damaged("RTF file")
    source = _RAISED.sub("\ue000\\1\ue001", _STRUCK.sub(r"\\b0 ", source))
    try:
        text = rtf_to_text(source, errors="replace")
    except Exception as error:  # it has none of its own
        raise damaged("RTF file") from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF spells pairs
    text = _TAGGED.sub(lambda m: m[1] + superscript(m[2], f" {m[1]}"), text)
    passages = []
    for line in tidy(re.sub("[\ue000\ue001]", "", text)).split("\n"):
        cells = line.strip().split("|") if line.rstrip().endswith("|") else [line.strip()]
        if cells[1:] and holds_data(cells, headed=False):
            passages.append(Passage(" | ".join(cells[:-1]), BlockKind.TABLE))
        else:
            passages += map(Passage, cells)
    return [office_document(file, passages, None)]
