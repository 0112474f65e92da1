"""Looks into objects without running any of their code, as `getattr` or `isinstance` could."""

from __future__ import annotations

from functools import partial
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType
from typing import Any

members_of = vars(type)["__dict__"].__get__
order_of = vars(type)["__mro__"].__get__
qualified_name_of = vars(type)["__qualname__"].__get__

# More layers than this are taken for a cycle.
MOST_LAYERS = 32


def is_class(value: object) -> bool:
    return issubclass(type(value), type)


def class_member(kind: type, name: str) -> object:
    for base in order_of(kind):
        if name in members_of(base):
            return members_of(base)[name]
    return None


def attributes_of(value: object) -> dict[str, object]:
    slot: Any = class_member(type(value), "__dict__")
    if type(slot) is not GetSetDescriptorType and type(slot) is not MemberDescriptorType:
        return {}
    try:
        found = slot.__get__(value)
    except (AttributeError, TypeError):
        return {}
    return found if type(found) is dict else {}


def unbind(value: object) -> object:
    """The callable inside those that only supply some of its arguments."""
    inner: Any = value
    for _ in range(MOST_LAYERS):
        kind = type(inner)
        if kind is MethodType or kind is staticmethod or kind is classmethod:
            inner = inner.__func__
        elif kind is partial:
            inner = inner.func
        else:
            break
    return inner


def held_by(value: object) -> list[object]:
    """The callables in a function's closure and defaults, or in an instance's attributes."""
    if type(value) is not FunctionType:
        held = list(attributes_of(value).values())
    else:
        held = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        for cell in value.__closure__ or ():
            try:
                held.append(cell.cell_contents)
            except ValueError:
                continue
    return [unbind(one) for one in held if callable(one) and not is_class(one)]
