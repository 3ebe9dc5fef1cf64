"""Email as .eml and mbox files, and web pages saved in the same envelope as MHTML."""

import dataclasses
import datetime
import email.policy
import email.utils
import quopri
import re
from collections.abc import Iterator
from email.message import EmailMessage

from casum import limits
from casum.document import BlockKind, DateSource, Document, Skipped
from casum.errors import InputError
from casum.notices import Kind
from casum.reading.content import Content, Found
from casum.reading.dates import find_date
from casum.reading.files import File, damaged, in_memory
from casum.reading.formats.replies import message_passages, sender_name
from casum.reading.passages import Passage, join_passages
from casum.reading.plain import decode, tidy
from casum.reading.transcripts import clock

_SEPARATOR = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_FORWARD = re.compile(r"(?:\[[^\]]*\] ?)?fwd?:", re.IGNORECASE)
_SHOWN = ("From", "To", "Cc", "Date", "Sent", "Subject")
_DEEPEST = 10


def read(file: Content) -> Found:
    """A document for each message, in order of date, and its attachments as files to be read."""
    if file.data.count(b"\nFrom ") > 2 * limits.DOCUMENTS:
        raise limits.TopicTooLarge(file.name, limits.DOCUMENTS, "documents")
    messages = sorted(map(parse, _split(file)), key=_instant)
    for number, message in enumerate(messages, 1):
        name = f"{file.name}, message {number}" if len(messages) > 1 else file.name
        try:
            yield from list(_read_message(name, message))
        except InputError as refusal:
            yield Skipped(name, str(refusal))


def parse(data: bytes) -> EmailMessage:
    """The message in `data`. Nothing that it links to is fetched."""
    try:
        return email.message_from_bytes(data, policy=email.policy.default)
    except Exception as error:  # the parser raises many kinds on malformed headers
        raise damaged("email") from error


def text_of(part: EmailMessage) -> str:
    """A part's text, in the encoding that it declares if that is true."""
    data = part.get_payload(decode=True)
    if str(part.get("Content-Transfer-Encoding")).strip().lower() == "quoted-printable":
        # The standard lets a mail server pad lines, which the library takes for text.
        lines = re.sub(r"=[ \t]++(?=\r?\n)", "=", str(part.get_payload()))
        data = quopri.decodestring(lines.encode()) if lines.isascii() else data
    if not isinstance(data, bytes) or not data.strip():
        return ""
    try:
        return data.decode(part.get_content_charset("ascii"))
    except (LookupError, ValueError):
        return decode(data)


def _split(file: Content) -> list[bytes]:
    # A mail program's "save as text" may be in UTF-16, or start with a byte order mark.
    data = file.data if re.match(rb"[\w-]{2}", file.data) else file.text.lstrip().encode()
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    if not _SEPARATOR.match(data):
        return [data]
    return [re.sub(rb"(?m)^>(>*From )", rb"\1", each) for each in _SEPARATOR.split(data)[1:]]


def _header(message: EmailMessage, name: str) -> str:
    """As it was written: the library's own reading drops the name in "Lee, Ann <a@b>"."""
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    words = " ".join(raw[:2000].split())
    if not words.isascii():
        words = decode(words.encode(errors="surrogateescape"))
    return " ".join(tidy(str(email.policy.default.header_factory("X-Text", words))).split())


def _sent(message: EmailMessage) -> datetime.datetime | None:
    try:
        return email.utils.parsedate_to_datetime(_header(message, "Date"))
    except (ValueError, OverflowError):
        return None


def _instant(message: EmailMessage) -> tuple[bool, float]:
    sent = _sent(message)
    return not sent, sent.replace(tzinfo=sent.tzinfo or datetime.UTC).timestamp() if sent else 0


def _read_message(
    name: str, message: EmailMessage, depth: int = 0
) -> Iterator[Document | Skipped | File]:
    if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime"):
        raise InputError("it is encrypted. Open it in a mail program and save its text.")
    if depth > _DEEPEST:
        raise InputError("its messages are nested too deeply. Save the inner one as a file.")
    parts = list(_parts(message))
    inline = [part for part in parts if _is_message_text(part)]
    document = _document(name, message, "\n\n".join(map(_plain_text, inline)))
    if any(block.is_prose for block in document.blocks):
        yield document
    else:
        yield Skipped(name, "it has no text of its own, only headers, a signature or quotations.")
    for number, part in enumerate((each for each in parts if each not in inline), 1):
        own_name = re.sub(r"[/\\]", "_", tidy(part.get_filename() or f"attachment {number}"))
        place, payload = f"{name}, {own_name}", part.get_payload(decode=True)
        if part.get_content_type() == "message/rfc822" and part.is_multipart():
            yield from _read_message(place, next(part.iter_parts()), depth + 1)  # type: ignore[arg-type]
        elif part.get_content_maintype() in ("image", "audio", "video"):
            if part.is_attachment():  # the rest are logos
                yield Skipped(place, "it is a picture or a recording.", Kind.NOT_CHOSEN)
        elif isinstance(payload, bytes) and "signature" not in part.get_content_subtype():
            yield dataclasses.replace(in_memory("", payload), parts=(place,))


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """The leaves, with one of each set of alternatives: plain text, unless that is only a stub."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    options = [list(_parts(each)) for each in part.iter_parts()]  # type: ignore[arg-type]
    if part.get_content_subtype() == "alternative" and options:
        texts = [[each for each in option if _is_message_text(each)] for option in options]
        sizes = [sum(len(_plain_text(each)) for each in option) for option in texts]
        chosen = next(n for n, size in enumerate(sizes) if size >= max(sizes) / 2)
        yield from texts[chosen]
        options = [[each for each in option if each.get_filename()] for option in options]
    for option in options:
        yield from option


def _is_message_text(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def _plain_text(part: EmailMessage) -> str:
    """As a plain-text mail program shows it, with ">" before each quoted line."""
    if part.get_content_subtype() == "html":
        from casum.reading.formats import markup

        return markup.as_plain_text(text_of(part))
    text = tidy(text_of(part))
    if str(part.get_param("format")).lower() == "flowed":
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])", rf"\1{space}", text)
    return text


def _document(name: str, message: EmailMessage, text: str) -> Document:
    limits.check_lines(name, text)
    fields = {key: value for key in _SHOWN if (value := _header(message, key))}
    when, sent = fields.get("Date") or fields.get("Sent", ""), _sent(message)
    # The library takes "4:15 PM" for the morning.
    time = sent.strftime("%H:%M") if sent and not re.search(r"[AP]M\b", when) else clock(when)
    subject = fields.get("Subject", "")
    head = "\n".join(f"{key}: {value}" for key, value in fields.items())
    body = message_passages(
        text, sender_name(fields.get("From", "")), time, forward=bool(_FORWARD.match(subject))
    )
    text, blocks = join_passages([Passage(head, BlockKind.FRONT_MATTER), *body])
    date = find_date(when) or (sent.date().isoformat() if sent else None)
    return Document(name, text, subject or None, date, (), blocks, DateSource.FIELD)
