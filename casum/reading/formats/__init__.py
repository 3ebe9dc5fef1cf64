"""The formats that casum reads, and which of them a file is in.

To add one, write a module here with `read(file: Content) -> Found`, and list it below. One for
tables has `tables(file)` too. A reader's refusals give the cause and the fix, and its caller adds
the file's name.
"""

import importlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

from casum.errors import InputError
from casum.reading.boilerplate import Origin
from casum.reading.content import Content
from casum.reading.files import damaged

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CODE = {".js", ".css", ".py", ".sh", ".svg", ".ini", ".toml", ".yaml", ".yml", ".ipynb", ".ps"}
_PROLOGUE = r"(?:\s*+(?:<\?.{0,200}?\?>|<!--.{0,500}?-->))*+\s*"
_WEB_PAGE = re.compile(
    rf"{_PROLOGUE}<(?:!doctype html|html|head|body|div|p|h1|article)[\s>]", re.I | re.S
)
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|doc[\s>])", re.IGNORECASE)
_NEWSWIRE = re.compile(r"^\s*<doc[\s>]", re.IGNORECASE | re.MULTILINE)
_TABBED = re.compile(r"[A-Za-z][^\t\n.]{0,60}(?:\t[^\t\n.]{1,80})+\n(?:[^\t\n]*\t.*\n){2}")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_CAPTIONS = re.compile(r"\s*+(?:WEBVTT|\d+ *\n\d\d?:\d\d:\d\d[,.]\d+ +--> )")
_HEADERS = re.compile(rb"(?:From \S.*\n)?(?:[A-Za-z][\w-]*:.*\n(?:[ \t]+\S.*\n)*+)++")


@dataclass(frozen=True)
class Format:
    module: str
    """Imported only when a file needs it, since its library may be slow to load."""
    recognises: Callable[[Content], object] = lambda file: False
    """Whether the content is in this format, whatever the file's name."""
    suffixes: tuple[str, ...] = ()
    """The names that are enough by themselves."""
    origin: Origin = Origin.UNKNOWN

    def takes(self, file: Content) -> bool:
        return file.suffix in self.suffixes or bool(self.recognises(file))

    def load(self) -> ModuleType:
        return importlib.import_module(f"{__name__}.{self.module}")


def _is_pdf(file: Content) -> bool:
    after_junk = file.suffix == ".pdf" and b"%PDF-" in file.data[:1024]
    return after_junk or file.data.lstrip()[:5] == b"%PDF-"


def _is_open_document(file: Content, kind: bytes) -> bool:
    """The standard has it state its type, unpacked, at the very start."""
    named = file.suffix == f".od{kind[:1].decode()}"
    return bool(file.parts) and (named or b"opendocument." + kind in file.data[:200])


def _is_workbook(file: Content) -> bool:
    xls = file.data.startswith(_OLD_OFFICE) and "Workbook\0".encode("utf-16-le") in file.data
    return xls or file.has_folder("xl") or _is_open_document(file, b"spreadsheet")


def _headers(file: Content) -> bytes:
    """The fields that a file opens with, if it opens as an email does."""
    found = _HEADERS.match(file.data[:200_000].removeprefix(b"\xef\xbb\xbf").lstrip())
    return b"\n" + found[0].lower() if found else b""


def _is_mhtml(file: Content) -> bool:
    headers = _headers(file)
    saved = b"\nsnapshot-content-location:" in headers or b"saved by" in headers[:40]
    return bool(headers) and (saved or file.suffix in (".mht", ".mhtml"))


def _is_mail(file: Content) -> bool:
    headers = _headers(file)
    fields = sum(b"\n%s:" % name in headers for name in (b"to", b"subject", b"date", b"sent"))
    return b"\nfrom:" in headers and fields > 1


def _is_tabbed(file: Content) -> bool:
    return file.suffix != ".md" and bool(_TABBED.match(file.top + "\n"))


def _is_xml(file: Content) -> bool:
    return bool(_MARKUP.match(file.top) or _NEWSWIRE.search(file.top))


# In each list, the first that takes a file reads it.
BINARY_FORMATS = (
    Format("pdf", _is_pdf),
    Format("word", lambda file: file.has_folder("word"), origin=Origin.OFFICE),
    Format("slides", lambda file: file.has_folder("ppt"), origin=Origin.OFFICE),
    Format("opendocument", lambda file: _is_open_document(file, b"text"), origin=Origin.OFFICE),
    Format("rtf", lambda file: file.data.startswith(b"{\\rtf"), origin=Origin.OFFICE),
    Format("workbook", _is_workbook, origin=Origin.CELL),
    Format("mhtml", _is_mhtml, origin=Origin.WEB),
    Format("mail", _is_mail, (".eml", ".mbox"), Origin.OFFICE),
)
TEXT_FORMATS = (
    Format("captions", lambda file: _CAPTIONS.match(file.top), (".vtt", ".srt"), Origin.CELL),
    Format("delimited", _is_tabbed, (".csv", ".tsv", ".tab"), Origin.CELL),
    Format(
        "records", lambda file: _JSON.match(file.top), (".json", ".jsonl", ".ndjson"), Origin.CELL
    ),
    Format("markdown", suffixes=(".md", ".markdown")),
    Format("web", lambda file: _WEB_PAGE.match(file.top), (".html", ".htm", ".xhtml"), Origin.WEB),
    Format("newswire", _is_xml, (".xml", ".sgml", ".sgm")),
    Format("text", lambda file: True),
)


def format_of(file: Content) -> Format:
    """The format that `file` is in. One that casum can't read is refused."""
    if not file.data:
        raise InputError("it is empty. Give a file with text in it.")
    for each in BINARY_FORMATS:
        if each.takes(file):
            return each
    _refuse_unless_text(file)
    return next(each for each in TEXT_FORMATS if each.takes(file))


def _refuse_unless_text(file: Content) -> None:
    if file.parts:
        raise InputError("its format is unsupported. Save it as DOCX, XLSX or PDF.")
    if file.data.startswith(_OLD_OFFICE):
        raise InputError(
            "it is an Office file that is password-protected or in an old, unsupported format. "
            "Save it as DOCX or XLSX without a password."
        )
    if file.suffix in _CODE:
        raise InputError("its format is unsupported. Save it as text, DOCX or PDF.")
    if file.suffix in (".pdf", ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".zip"):
        raise damaged(f"{file.suffix[1:].upper()} file, or not one at all")
