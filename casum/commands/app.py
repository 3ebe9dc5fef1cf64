"""casum app"""

import argparse
import os
import socket
from collections.abc import Sequence

from casum.errors import InputError
from casum.ui.locations import FRONTEND

HELP = "Open the workbench in a browser. It listens on this machine only."
_LOOPBACK = "127.0.0.1"
_PORTS = range(8501, 8601)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, metavar="N", help=f"Default: the first free port from {_PORTS[0]}."
    )
    parser.add_argument(
        "--no-save",
        action="store_true",
        help="Keep topics in memory only, until casum stops. By default they are saved in "
        "$CASUM_HOME, or else in your data folder.",
    )


def run(arguments: argparse.Namespace) -> int:
    port = _first_free(_PORTS if arguments.port is None else [arguments.port])

    from streamlit.web.cli import main

    from casum.ui import access, privacy, session

    if arguments.no_save:
        os.environ[session.NO_SAVE] = "1"
    library = session.library()
    privacy.never_look_up_addresses()
    privacy.open_browser_at(access.address(library, port))
    access.announce(library, port)
    print(
        f"Projects are saved in {library.folder}" if library.folder else "Nothing is saved.",
        flush=True,
    )
    # Flags outrank STREAMLIT_* variables, which would otherwise override .streamlit/config.toml.
    private = [f"--server.address={_LOOPBACK}", "--browser.gatherUsageStats=false"]
    script = str(FRONTEND / "app.py")
    main(["run", script, f"--server.port={port}", *private], standalone_mode=False)
    return 0


def _first_free(ports: Sequence[int]) -> int:
    for port in ports:
        if not 0 < port < 2**16:
            raise InputError(f"--port can't be {port}. Give a number from 1 to 65535.")
        try:
            socket.create_server((_LOOPBACK, port)).close()
        except OSError as error:
            cause = os.strerror(error.errno or 0)
        else:
            return port
    raise InputError(f"Port {port} can't be used: {cause}. Give another with --port.")
