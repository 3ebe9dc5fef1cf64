"""Dataclasses as JSON and back, led by their annotations, so that a new field needs no new code."""

import dataclasses
import enum
import functools
import json
import types
import typing
from typing import Any

_hints = functools.cache(typing.get_type_hints)


def dumps(value: Any) -> str:
    return json.dumps(value, default=_plain)


def as_json(value: Any) -> Any:
    """`value` as it would be read back from JSON."""
    return json.loads(dumps(value))


def build(kind: Any, value: Any) -> Any:
    """`value`, as parsed from JSON, made into a `kind`. A field that it lacks takes its default.

    For example, `build(tuple[int, ...], [1, 2])` is `(1, 2)`, and `build(int, "1")` a TypeError.
    """
    if kind is Any or type(value) is kind:
        return value
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):  # always "X | None"
        return None if value is None else build(inner[0], value)
    if origin in (tuple, frozenset) and isinstance(value, list):
        kinds = inner if origin is tuple and ... not in inner else inner[:1] * len(value)
        return origin(build(*pair) for pair in zip(kinds, value, strict=True))
    if origin is dict and isinstance(value, dict):
        return {key: build(inner[1], each) for key, each in value.items()}
    if isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
        hints = _hints(kind)
        return kind(**{k: build(hints[k], v) for k, v in value.items() if k in hints})
    if isinstance(kind, enum.EnumType) or (kind is float and type(value) is int):
        return kind(value)
    raise TypeError(f"a {type(value).__name__} stands where it can't")


def _plain(value: Any) -> Any:
    if isinstance(value, frozenset):
        return sorted(value)
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
