"""The rows of the paper's tables, each as the settings that give it."""

from collections.abc import Mapping
from typing import Any

from casum.registry import METHODS

VARIED = ("method", "cell", "attention", "output_score")
"""The settings that tell rows apart, which therefore can't be set for all of them."""

# The first row of each is the one that the others are tested against.
_ABLATIONS: dict[str, dict[str, Any]] = {
    "AttenC-dot-gru": {},
    "CW": {"method": "cw"},
    "SC": {"method": "sc"},
    "AttenC-tensor-gru": {"output_score": "tensor"},
    "AttenC-concat-gru": {"output_score": "concat"},
    "AttenC-dot-lstm": {"cell": "lstm"},
    "AttenH-dot-gru": {"attention": "hidden"},
    "AttenO-dot-gru": {"attention": "output"},
    "without coarse compression": {"epsilon": 0},
    "flat salience": {"method": "flat"},
}
_SYSTEMS: dict[str, dict[str, Any]] = {
    "C-Attention (paper preset)": {"preset": "paper"},
    "casum (default preset)": {},
    "Random": {"method": "random"},
    "Lead": {"method": "lead"},
    "LexRank": {"method": "lexrank"},
    "TextRank": {"method": "textrank"},
    "MDS-Sparse": {"method": "mds-sparse"},
    "DSDR": {"method": "dsdr"},
    "PKUTM": {"method": "pkutm"},
    "RA-MDS": {"method": "ra-mds", "epsilon": 0},
    "ABS-Phrase": {"method": "abs-phrase"},
    "SWING": {"method": "swing"},
}


def paper_tables(
    options: Mapping[str, Any], supervised: bool = True
) -> dict[str, dict[str, dict[str, Any]]]:
    """By title, each table's systems. `options` may choose the recipe that is ablated.

    Without `supervised`, the systems that learn from other topics are left out.
    """
    shared = {k: v for k, v in options.items() if k not in ("preset", "training", "selection")}
    return {
        "Table 1: saliences and attention architectures": {
            name: {"preset": "paper", **options, **row} for name, row in _ABLATIONS.items()
        },
        "Tables 2–4: systems": {
            name: shared | row
            for name, row in _SYSTEMS.items()
            if supervised or not METHODS[row.get("method", "attention")].supervised
        },
    }
