"""What Streamlit's settings can't switch off."""

import atexit
import shutil
import tempfile
from pathlib import Path

from streamlit import cli_util, net_util


def never_look_up_addresses() -> None:
    """When another site's page tries to connect, Streamlit asks an outside service for this
    machine's address, to see whether the page is its own. On loopback it never is."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def open_browser_at(address: str) -> None:
    """Have Streamlit open `address` in place of its own, by way of a file that only the user can
    read. The address holds the key, and every account can see a browser's command line."""
    open_browser = cli_util.open_browser

    def by_way_of_a_file(url: str) -> None:
        folder = tempfile.mkdtemp(prefix="casum-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        page = Path(folder, "open-casum.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={address}">')
        open_browser(page.as_uri())

    cli_util.open_browser = by_way_of_a_file
