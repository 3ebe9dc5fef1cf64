"""Marks that mean the same in any language."""

NOTE_MARK = r"\[(?:\w{1,3}|[a-z]+ needed)\]"
"""A reference to a note, as a pattern: [5], [a] or [citation needed]."""
BARE_NOTE = (
    r"(?:(?<=[a-z]{2}[.?!])|(?<=[a-z)%][.?!][\"”’])|(?<=[)%]\.))\d{1,3}(?:[,–-]\d{1,3}){0,9}"
)
"""A note's number that was raised, before the text was pasted: "forests do.1"."""
