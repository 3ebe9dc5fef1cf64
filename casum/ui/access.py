"""Only the user gets in: the printed address carries a key, which the browser keeps as a cookie."""

import hashlib
import secrets

import streamlit as st
from streamlit import config

from casum.projects.library import Library
from casum.ui import panels
from casum.views.markup import tag

_YEAR = 365 * 86_400
_announced: set[str] = set()


def address(library: Library, port: int) -> str:
    return f"http://127.0.0.1:{port}/?key={library.key}"


def announce(library: Library, port: int) -> None:
    """Print the address, once."""
    if library.key not in _announced:
        _announced.add(library.key)
        print(f"casum is at {address(library, port)} (Ctrl+C stops it)", flush=True)


def cookie(library: Library) -> str:
    age = f"; max-age={_YEAR}" if library.folder else ""
    return f"{_cookie_name(library)}={library.key}; path=/; samesite=strict{age}"


def require_key(library: Library) -> None:
    """End the page here, unless this tab has shown the key."""
    if config.get_option(
        "global.appTest"
    ):  # no server: the caller runs the page in its own process
        return
    announce(library, config.get_option("server.port"))  # `streamlit run` has no earlier chance
    typed = st.session_state.get("typed-key", "").strip().rpartition("=")[2]
    offered = (
        st.query_params.pop("key", None),  # so that it isn't bookmarked or shared by accident
        st.session_state.get("key"),
        st.context.cookies.get(_cookie_name(library)),
        typed,
    )
    if any(secrets.compare_digest((key or "").encode(), library.key.encode()) for key in offered):
        st.session_state["key"] = library.key
        return
    st.title("casum needs its key", anchor=False)
    lede = (
        "Open the address that casum printed in its terminal, or paste it here. Its key keeps "
        "other people on this machine out of your projects, and this browser will remember it."
    )
    panels.show(tag("p", "lede", lede))
    st.text_input("Address or key", key="typed-key", type="password", width=660)
    if typed or offered[0]:
        panels.note("That is not the key of this casum.", "error")
    st.stop()


def _cookie_name(library: Library) -> str:
    """Servers on different ports share their cookies, so each key has a name of its own."""
    return "casum-" + hashlib.sha256(library.key.encode()).hexdigest()[:8]
