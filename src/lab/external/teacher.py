"""The teacher's modules, for a game in Python. Their sources come through the input, because a
submission cannot read the teacher's folder."""

import ast
import linecache
import os
import types
from collections.abc import Iterator
from importlib.machinery import ModuleSpec

REFUSAL = "a submission cannot call the reference solution"


def refuse(*_: object) -> None:
    raise PermissionError(REFUSAL)


def definitions(scope: ast.AST, names: "list[str]") -> "Iterator[ast.FunctionDef]":
    """Each `def` in `scope` that has this qualified name."""
    for node in ast.iter_child_nodes(scope):
        if not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield from definitions(node, names)
        elif node.name == names[0] and names[1:]:
            yield from definitions(node, names[1:])
        elif node.name == names[0] and isinstance(node, ast.FunctionDef):
            yield node


def without_body(source: str, name: str) -> str:
    """`source`, in which `FUNCTION` or `CLASS METHOD` only raises. Line numbers stay."""
    lines = source.replace("\r\n", "\n").encode().split(b"\n")
    for node in definitions(ast.parse(source), name.split(" ")):
        body = node.body[0]
        first = min(one.lineno for one in [body, *getattr(body, "decorator_list", ())]) - 1
        end = node.end_lineno or first + 1
        refusal = lines[first][: body.col_offset] + f"raise PermissionError({REFUSAL!r})".encode()
        lines[first:end] = [refusal] + [b""] * (end - first - 1)
    return b"\n".join(lines).decode()


class Modules:
    """Imports them. It is last in `sys.meta_path`, so a student's own copy of one comes first."""

    def __init__(self, reference: "tuple[str, str] | None") -> None:
        # For each name, the path, the source, and whether it is a package.
        self.sources: dict[str, tuple[str, str, bool]] = {}
        # The file and the name of the reference solution, which no student may call.
        self.reference = reference and (os.path.realpath(reference[0]), reference[1])
        self.private: dict[str, types.ModuleType] = {}

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        if name not in self.sources:
            return None
        return ModuleSpec(name, self, is_package=self.sources[name][2])  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        path, source, _ = self.sources[module.__name__]
        module.__file__ = path
        secret = self.reference[1] if self.reference and self.reference[0] == path else None
        source = without_body(source, secret) if secret else source
        linecache.cache[path] = len(source), None, source.splitlines(keepends=True), path
        exec(compile(source, path, "exec"), vars(module))  # noqa: S102
        if secret:
            vars(module)[secret] = refuse

    def own(self, name: str) -> "types.ModuleType | None":
        """The teacher's module, even if the student has a file of that name."""
        if name in self.sources and name not in self.private:
            self.private[name] = types.ModuleType(name)
            self.exec_module(self.private[name])
        return self.private.get(name)
