"""One app server and one Chromium for the browser tests. Each test starts with no projects."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from casum.projects.library import Library

from .server import PATIENCE, Server


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CASUM_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=path or shutil.which("chromium-browser"),
                args=["--disable-background-networking"],
            )
        except Error as error:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(
                f"Chromium did not start ({error.message.splitlines()[0]}). Install it, run "
                "`playwright install chromium`, or set CASUM_CHROMIUM to its path."
            )
        expect.set_options(timeout=PATIENCE * 1000)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def library(server):
    """The server's projects, as a second server on its folder would see them."""
    library = Library(server.home)
    yield library
    for each in library.listings():
        library.delete(each.id)
    for each in library.listings(deleted=True):
        library.erase(each.id)


@pytest.fixture
def open_at(browser):
    """Opens an address in a new browser profile. A request to any other host is blocked, and fails
    the test."""
    contexts, foreign, errors = [], [], []

    def block(route):
        foreign.append(route.request.url)
        route.abort()

    def open_page(address, width=1280):
        def is_foreign(url):
            parts = urlsplit(url)
            return parts.scheme in ("http", "https", "ws", "wss") and (
                parts.netloc != urlsplit(address).netloc
            )

        context = browser.new_context(viewport={"width": width, "height": 900}, base_url=address)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.route(is_foreign, block)
        page = context.new_page()
        page.on("websocket", lambda socket: is_foreign(socket.url) and foreign.append(socket.url))
        page.on("pageerror", errors.append)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert foreign == []
    assert errors == []


@pytest.fixture
def new_page(server, library, open_at):
    return lambda path="/", **size: open_at(server.address.replace("/?", f"{path}?"), **size)
