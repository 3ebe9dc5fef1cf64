"""A web page that a browser saved as a single file."""

from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.formats import mail, web


def read(file: Content) -> Found:
    """The first page in it. The others are its frames."""
    for part in mail.parse(file.data).walk():
        if part.get_content_type() == "text/html":
            return web.read_page(file.name, mail.text_of(part))
    raise InputError("it has no web page in it. Save the page again.")
