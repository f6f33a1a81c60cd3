"""Pickling that also takes a class or a function that no other process could import, such as a
lambda or a class in a notebook. It is sent by value, so both processes must run the same Python."""

from __future__ import annotations

import base64
import copyreg
import dataclasses
import enum
import functools
import importlib
import inspect
import io
import marshal
import pickle
import sys
import types
from collections.abc import Iterator
from typing import Any

from ._frameworks import Function

# What a class makes for itself, or needs only for type checkers.
_NOT_SENT = {"__dict__", "__weakref__", "_abc_impl", "__orig_bases__", "__parameters__"}
_NOT_SENT |= {"__annotations__", "__annotate_func__", "__annotations_cache__", "__slots__"}
# `dataclasses` compares these by identity.
_MARKERS = {id(one): name for name, one in vars(dataclasses).items() if "FIELD" in name}
_MARKERS = {id(getattr(dataclasses, name)): name for name in ("MISSING", *_MARKERS.values())}


def dumps(value: object, secret: object, seen: set[str]) -> str:
    """`value` as text. `seen` gets the modules that it refers to. The function `secret` becomes None."""
    file, secret = io.BytesIO(), getattr(secret, "__func__", secret)

    class Pickler(pickle.Pickler):
        def reducer_override(self, one: Any) -> Any:
            return (type(None), ()) if one is secret else _reduced(one, seen)

    try:
        Pickler(file, pickle.HIGHEST_PROTOCOL).dump(value)
    except (pickle.PicklingError, AttributeError, TypeError, ValueError) as error:
        why = "a heuristic in a file runs in its own process, so what it is given must be pickled"
        raise TypeError(f"{why}, and that failed: {error}") from None
    return base64.b64encode(file.getvalue()).decode()


def _reduced(one: Any, seen: set[str]) -> Any:
    """How to make `one` again, where pickle's own way would not work."""
    if isinstance(one, (type, types.FunctionType, functools._lru_cache_wrapper)):
        if _has_a_name(one):
            seen.add(one.__module__)
            return NotImplemented
        if isinstance(one, type):
            return _reduced_class(one)
        return (
            _reduced_function(one) if inspect.isfunction(one) else (_same, (inspect.unwrap(one),))
        )
    if isinstance(one, types.ModuleType):
        seen.add(one.__name__)
        return importlib.import_module, (one.__name__,)
    if isinstance(one, (classmethod, staticmethod)):
        return type(one), (one.__func__,)
    if isinstance(one, property):
        return property, (one.fget, one.fset, one.fdel)
    if isinstance(one, functools.cached_property):
        return _cached_property, (one.func, one.attrname)
    if isinstance(one, types.MappingProxyType):
        return _proxy, (dict(one),)
    if isinstance(one, dataclasses.Field):
        fields = {name: getattr(one, name) for name in one.__slots__ if name != "type"}
        return copyreg.__newobj__, (type(one),), (None, {**fields, "type": object})  # type: ignore[attr-defined]
    if id(one) in _MARKERS:
        return getattr, (dataclasses, _MARKERS[id(one)])
    return NotImplemented


def _has_a_name(one: Any) -> bool:
    """Whether another process can import it."""
    module = sys.modules.get(one.__module__) if one.__module__ != "__main__" else None
    if isinstance(one, type) and not one.__flags__ & 1 << 9:
        # It is written in C.
        return True
    found = functools.reduce(
        lambda it, name: getattr(it, name, None), one.__qualname__.split("."), module
    )
    return found is one


def _reduced_class(kind: Any) -> Any:
    """First the bare class, because its methods may refer to it."""
    body = {"__module__": kind.__module__, "__qualname__": kind.__qualname__}
    members = {}
    if isinstance(kind, enum.EnumMeta):
        members = {name: member.value for name, member in vars(kind)["_member_map_"].items()}
    elif "__slots__" in vars(kind):
        body["__slots__"] = kind.__slots__
    rest = {
        name: value
        for name, value in vars(kind).items()
        if name not in _NOT_SENT
        and not isinstance(value, types.MemberDescriptorType)
        and not (members and (name.startswith("_") and name != "__str__" or name in members))
    }
    made = id(kind), kind.__name__, kind.__bases__, {**body, **members}
    return _class, made, rest, None, None, _fill_class


_CLASSES: dict[int, type] = {}


def _class(key: int, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
    def fill(namespace: dict[str, Any]) -> None:
        for item in body.items():
            namespace.__setitem__(*item)

    if key not in _CLASSES:
        plain = tuple(base for base in bases if base.__name__ != "Generic")
        _CLASSES[key] = types.new_class(name, plain, {}, fill)
    return _CLASSES[key]


def _fill_class(kind: type, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        setattr(kind, name, value)


def _reduced_function(function: types.FunctionType) -> Any:
    """First the bare function, because the values that it uses may refer to it."""
    known = function.__globals__
    used = {name: known[name] for name in _names(function.__code__) if name in known}
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    rest = used, cells, function.__defaults__, function.__kwdefaults__, vars(function)
    return _function, (marshal.dumps(function.__code__),), rest, None, None, _fill_function


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from _names(inner)


def _function(compiled: bytes) -> types.FunctionType:
    code = marshal.loads(compiled)
    cells = tuple(types.CellType() for _ in code.co_freevars)
    return types.FunctionType(code, {"__builtins__": __builtins__}, closure=cells)


def _fill_function(function: types.FunctionType, rest: tuple[Any, ...]) -> None:
    used, cells, function.__defaults__, function.__kwdefaults__, attributes = rest
    function.__globals__.update(used)
    vars(function).update(attributes)
    for cell, value in zip(function.__closure__ or (), cells):
        cell.cell_contents = value


def _cached_property(function: Function, name: str) -> Any:
    made = functools.cached_property(function)
    made.attrname = name
    return made


def _proxy(items: dict[str, Any]) -> Any:
    return types.MappingProxyType(items)


def _same(value: Any) -> Any:
    return value
