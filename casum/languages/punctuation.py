"""Marks that mean the same in any language."""

NOTE_MARK = r"\[(?:\w{1,3}|[a-z]+ needed)\]"
"""A reference to a note, as a pattern: [5], [a] or [citation needed]."""
