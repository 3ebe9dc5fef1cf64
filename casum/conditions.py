"""A condition on a table's column, as `--where` gives it."""

import re
from dataclasses import dataclass

from casum.errors import InputError

_CONDITION = re.compile(r"\s*(.+?)\s*(<=|>=|!=|==|=|<|>)\s*(.*?)\s*", re.DOTALL)


@dataclass(frozen=True)
class Condition:
    column: str
    comparison: str
    value: str

    def __str__(self) -> str:
        return f"{self.column}{self.comparison}{self.value}"


def parse_condition(text: str) -> Condition:
    found = _CONDITION.fullmatch(text) if len(text) < 1000 else None
    if not found or found[3].startswith(("<", ">", "=")):
        raise InputError(
            f"The filter (--where) {text[:80]!r} can't be read. Write a column, one of "
            "= != < <= > >=, and a value, as in rating<=2."
        )
    column, value = (part.strip("\"'") for part in (found[1], found[3]))
    return Condition(column, found[2].replace("==", "="), value)
