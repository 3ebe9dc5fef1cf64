"""Every summariser that `--method` can name. Listing them loads none of their code."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    function: str
    """As "module:name" in `casum.methods`, of a `casum.methods.distil.Distil`."""
    trains: bool = False
    uses_query: bool = False
    for_one_length: bool = False
    """It chooses for the budget, so a new length reruns it."""
    selection: str | None = None
    """The selection that it always uses, whatever the settings say."""
    only_scored: str = ""
    """Why only `evaluate` and `reproduce` run it. Its function is a `casum.methods.method.Write`,
    which gives a text and no Result."""
    supervised: bool = False
    """It learns from the references of the other topics."""


METHODS = {
    "attention": Method("attention:attention", trains=True, uses_query=True),
    "position": Method("prior:position", uses_query=True),
    "flat": Method("baselines:flat"),
    "random": Method("baselines:random_order"),
    "lead": Method("baselines:lead"),
    "lexrank": Method("baselines:lexrank"),
    "textrank": Method("baselines:textrank"),
    "coverage": Method("bigrams:cover_bigrams", for_one_length=True),
    "cw": Method("baselines:concept_weight"),
    "sc": Method("baselines:sparse_coding"),
    "dsdr": Method("baselines:dsdr"),
    "mds-sparse": Method("baselines:mds_sparse", for_one_length=True),
    "ra-mds": Method("baselines:sparse_coding", selection="phrases"),
    "pkutm": Method("baselines:pkutm", uses_query=True),
    "abs-phrase": Method(
        "abs_phrase:abs_phrase",
        only_scored="joins phrases of different sentences, so it can say what no source said",
    ),
    "swing": Method(
        "swing:swing",
        only_scored="must first learn from the human summaries of other topics",
        supervised=True,
    ),
}
OFFERED = tuple(name for name, method in METHODS.items() if not method.only_scored)
"""Those that give a summary for people to read."""
