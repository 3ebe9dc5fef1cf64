"""The flags that subcommands share, derived from the settings."""

import argparse
from collections.abc import Container
from typing import Any

from casum.settings import OPTIONS, Settings, flag


def add_settings(parser: argparse.ArgumentParser, without: Container[str] = ()) -> None:
    parser.add_argument(
        "--text-column",
        metavar="NAME",
        help="The column that holds the text in tables. Found if not given.",
    )
    group = parser.add_argument_group("settings")
    for name, option in OPTIONS.items():
        if name not in without:
            default = getattr(Settings, name)
            group.add_argument(
                flag(name),
                type=str if option.kind is tuple else option.kind,
                action="append" if option.kind is tuple else "store",
                # Settings checks the method, and can say why one is refused.
                choices=None if name == "method" else option.choices or None,
                metavar=f"{{{','.join(option.choices)}}}"
                if option.choices
                else "N"
                if option.kind in (int, float)
                else "TEXT",
                default=argparse.SUPPRESS,  # so that a preset or a saved result can fill it
                help=option.help + ("" if default in (None, "", ()) else f" Default: {default}."),
            )


def given_settings(arguments: argparse.Namespace, without: Container[str] = ()) -> dict[str, Any]:
    """The settings that the user typed, checked."""
    typed = {k: v for k, v in vars(arguments).items() if k in OPTIONS and k not in without}
    Settings().revise(**typed)
    return typed
