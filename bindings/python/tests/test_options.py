"""The type hints are written by hand, and must agree with the engine's tables."""

import ast
import inspect
from typing import Literal, get_args, get_origin

import pytest

import puzzle_search as ps
from puzzle_search import _native, _options


def test_the_hints_of_the_options_have_the_keys_and_choices_of_the_engine():
    def choices(name):
        # Python 3.9 cannot evaluate `X | None`.
        text = _options.Options.__annotations__[name].__forward_arg__.removesuffix(" | None")
        hint = eval(text, vars(_options))
        return list(get_args(hint)) if get_origin(hint) is Literal else []

    names = _options.Options.__annotations__.keys() - _options.Limits.__annotations__.keys()
    engine = {key: [name for name, _ in values] for key, _, _, values, _ in _native.options()}
    assert {name: choices(name) for name in names} == engine


def test_each_algorithm_is_typed_and_exported():
    module = ast.parse(inspect.getsource(ps))
    hints = [line for line in module.body if isinstance(line, ast.AnnAssign) and not line.value]
    typed = {hint.target.id: hint.annotation.attr for hint in hints}
    kinds = {True: "Informed", False: "Uninformed"}
    assert typed == {
        name.replace("-", "_"): kinds[is_informed] for name, _, is_informed in _native.algorithms()
    }
    assert typed.keys() <= set(ps.__all__)


def test_an_error_in_the_value_of_an_option_names_its_keyword():
    with pytest.raises(ValueError, match="`goal`:1:") as caught:
        ps.parse("1 2\n3 0", game="fifteen", goal="1 1/2 0")
    assert "--goal" not in str(caught.value)
