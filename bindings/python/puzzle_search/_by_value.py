"""Pickling that also takes a class or a function that no other process could import, such as a
lambda or a class in a notebook. It is sent by value, so both processes must run the same Python.

These may refer to each other and to their own instances. So each is first made empty, and a list of
steps then fills them all, before the value itself is made.
"""

from __future__ import annotations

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
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

# What a class makes for itself, or needs only for type checkers.
_NOT_SENT = {"__dict__", "__weakref__", "_abc_impl", "__orig_bases__", "__parameters__"}
_NOT_SENT |= {"__annotations__", "__annotate_func__", "__annotations_cache__", "__slots__"}
_NOT_SENT |= {"__classdictcell__"}
# `dataclasses` compares these by identity.
_MARKERS = {id(one): name for name, one in vars(dataclasses).items() if "FIELD" in name}
_MARKERS = {id(getattr(dataclasses, name)): name for name in ("MISSING", *_MARKERS.values())}
_CLASS_CODE = types.FunctionType, property, classmethod, staticmethod, functools.cached_property
_CACHED = type(functools.cache(len))
_IS_MADE_IN_PYTHON = 1 << 9
_DICT_VIEWS: tuple[Any, ...] = type({}.keys()), type({}.values()), type({}.items())


class _Step(NamedTuple):
    """A call that the other process makes. A low `order` comes first."""

    order: int
    function: Callable[..., object]
    arguments: tuple[Any, ...]


class _Pickler(pickle.Pickler):
    """If it `is_flat`, steps make the links between objects, so a long chain needs no recursion."""

    def __init__(self, file: io.BytesIO, secret: object, modules: set[str], is_flat: bool) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.secret, self.modules = getattr(secret, "__func__", secret), modules
        self.is_flat = is_flat
        self.steps: list[_Step] = []

    def reducer_override(self, one: Any) -> Any:
        if one is self.secret:
            return type(None), ()
        if isinstance(one, _Step):
            return one.function, one.arguments
        if isinstance(one, types.ModuleType):
            self.modules.add(one.__name__)
            return importlib.import_module, (one.__name__,)
        if self.is_flat and _is_plain(one):
            links = {name: value for name, value in vars(one).items() if _may_wait(one, value)}
            self.steps.append(_Step(4, _fill_object, (one, links)))
            rest = {name: value for name, value in vars(one).items() if name not in links}
            return object.__new__, (type(one),), rest
        if not isinstance(one, (type, types.FunctionType, _CACHED)):
            return _reduced(one)
        named = _by_its_name(one)
        if named is one or (isinstance(one, type) and not one.__flags__ & _IS_MADE_IN_PYTHON):
            self.modules.add(one.__module__)
            return NotImplemented
        if isinstance(named, type) and named.__qualname__ == one.__qualname__:
            # Its file has been run again. The other process has only the new class.
            return _same, (named,)
        if isinstance(one, type):
            self.steps += _steps_of_class(one)
            return _class, (id(one), one.__name__, one.__bases__, _body(one))
        if not inspect.isfunction(one):
            return _same, (inspect.unwrap(one),)
        self.steps.append(_step_of_function(one))
        return _function, (marshal.dumps(one.__code__),)


def dumps(value: object, secret: object, modules: set[str]) -> bytes:
    """The pickle of a pair, whose second item is `value`. `modules` gets the names of those that it
    refers to. The function `secret` becomes None."""
    why = "a heuristic in a file runs in its own process, so what it is given must be pickled"
    for is_flat in False, True:
        file = io.BytesIO()
        finder = _Pickler(file, secret, modules, is_flat)
        try:
            finder.dump(((), value))
            # A step may add more.
            for step in finder.steps:
                finder.dump(step)
            if finder.steps:
                file = io.BytesIO()
                steps = sorted(finder.steps, key=lambda step: step.order)
                _Pickler(file, secret, modules, is_flat).dump((steps, value))
        except RecursionError:
            continue
        except (pickle.PicklingError, AttributeError, TypeError, ValueError) as error:
            raise TypeError(f"{why}, and that failed: {error}") from None
        return file.getvalue()
    raise ValueError(f"{why}, and its objects are nested too deeply for that")


def _is_plain(one: object) -> bool:
    """Whether it is only its `__dict__`, and has no way of its own to be pickled."""
    hooks = {"__new__", "__slots__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__"}
    kinds = type(one).__mro__[:-1]
    return hasattr(one, "__dict__") and all(
        kind.__flags__ & _IS_MADE_IN_PYTHON and hooks.isdisjoint(vars(kind)) for kind in kinds
    )


def _may_wait(owner: object, attribute: object) -> bool:
    """Whether `owner` can be hashed before it has `attribute`."""
    is_hashed_by_value = type(owner).__hash__ not in (None, object.__hash__)
    return isinstance(attribute, (list, dict, set)) or not is_hashed_by_value


def _by_its_name(one: Any) -> object:
    """What another process would get, if it imported a class or function by its name."""
    found = sys.modules.get(one.__module__) if one.__module__ != "__main__" else None
    for name in one.__qualname__.split("."):
        found = getattr(found, name, None)
    return found


def _reduced(one: Any) -> Any:
    """How to make `one` again, where pickle's own way would not work."""
    if isinstance(one, (classmethod, staticmethod)):
        return type(one), (one.__func__,)
    if isinstance(one, property):
        return property, (one.fget, one.fset, one.fdel)
    if isinstance(one, functools.cached_property):
        return functools.cached_property, (one.func,), {"attrname": one.attrname}
    if isinstance(one, types.MappingProxyType):
        return _proxy, (dict(one),)
    if isinstance(one, _DICT_VIEWS):
        return list, (list(one),)
    if isinstance(one, dataclasses.Field):
        fields = {name: getattr(one, name) for name in one.__slots__} | {"type": object}
        return copyreg.__newobj__, (type(one),), (None, fields)  # type: ignore[attr-defined]
    if id(one) in _MARKERS:
        return getattr, (dataclasses, _MARKERS[id(one)])
    if isinstance(one, tuple) and inspect.isfunction(type(one).__new__):
        # Its own `__new__` may take other arguments than its items.
        has_usual_way = type(one).__reduce_ex__ is object.__reduce_ex__
        if has_usual_way and type(one).__reduce__ is object.__reduce__:
            return _tuple, (type(one), tuple(one)), getattr(one, "__dict__", None) or None
    return NotImplemented


def _body(kind: Any) -> dict[str, Any]:
    """What a class must have when it is made."""
    body = {"__module__": kind.__module__, "__qualname__": kind.__qualname__}
    if isinstance(kind, enum.EnumMeta):
        return body | {name: member._value_ for name, member in vars(kind)["_member_map_"].items()}
    return body | ({"__slots__": kind.__slots__} if "__slots__" in vars(kind) else {})


def _steps_of_class(kind: Any) -> Iterator[_Step]:
    """Its methods come first, because its data may be its own instances."""
    members = vars(kind).get("_member_map_") if isinstance(kind, enum.EnumMeta) else None
    for name, value in vars(kind).items():
        is_method = isinstance(value, _CLASS_CODE)
        # An enum has made its members, and its own private attributes.
        is_made = members is not None and (
            name in (*members, "__new__", "_new_member_") or (name[0] == "_" and not is_method)
        )
        if not (name in _NOT_SENT or is_made or inspect.ismemberdescriptor(value)):
            yield _Step(0 if is_method else 3, setattr, (kind, name, value))
    for member in (members or {}).values():
        for name, value in vars(member).items():
            if not name.endswith("_"):
                yield _Step(0, setattr, (member, name, value))


def _step_of_function(function: types.FunctionType) -> _Step:
    """A special method comes first, because making an instance may call it."""
    names, known = set(_names(function.__code__)), function.__globals__
    used = {name: known[name] for name in sorted(names) if name in known}
    # After `import a.b`, only `a` is a global.
    inner = [
        module
        for name, module in list(sys.modules.items())
        if "." in name and name.partition(".")[0] in used and names.issuperset(name.split("."))
    ]
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    own = {key: value for key, value in vars(function).items() if not key.startswith("__anno")}
    rest = used, cells, function.__defaults__, function.__kwdefaults__, own, inner
    return _Step(1 if function.__name__.endswith("__") else 2, _fill_function, (function, rest))


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from _names(inner)


# The rest runs in the other process.

_CLASSES: dict[int, type] = {}


def _class(key: int, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
    def fill(namespace: dict[str, Any]) -> None:
        for item in body.items():
            namespace.__setitem__(*item)

    if key not in _CLASSES:
        plain = tuple(base for base in bases if base.__name__ != "Generic")
        _CLASSES[key] = types.new_class(name, plain, {}, fill)
    return _CLASSES[key]


def _function(compiled: bytes) -> types.FunctionType:
    code = marshal.loads(compiled)
    cells = tuple(types.CellType() for _ in code.co_freevars)
    return types.FunctionType(code, {"__builtins__": __builtins__}, closure=cells)


def _fill_function(function: types.FunctionType, rest: tuple[Any, ...]) -> None:
    used, cells, function.__defaults__, function.__kwdefaults__, attributes, _ = rest
    function.__globals__.update(used)
    vars(function).update(attributes)
    for cell, value in zip(function.__closure__ or (), cells):
        cell.cell_contents = value


def _fill_object(one: object, attributes: dict[str, Any]) -> None:
    vars(one).update(attributes)


def _tuple(kind: type[tuple[Any, ...]], items: tuple[Any, ...]) -> Any:
    return tuple.__new__(kind, items)


def _proxy(items: dict[str, Any]) -> Any:
    return types.MappingProxyType(items)


def _same(value: Any) -> Any:
    return value
