"""The teacher's modules, for a game in Python. Their sources come through the input, because a
submission cannot read the teacher's folder."""

import ast
import linecache
import os
import types
from importlib.machinery import ModuleSpec

REFUSAL = "a submission cannot call the reference solution"


def refuse(*_: object) -> None:
    raise PermissionError(REFUSAL)


def without_body(source: str, name: str) -> str:
    """`source`, in which each function or method called `name` only raises. Line numbers stay."""
    lines = source.replace("\r\n", "\n").encode().split(b"\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            body = node.body[0]
            first = min(one.lineno for one in [body, *getattr(body, "decorator_list", ())]) - 1
            end = node.end_lineno or first + 1
            refusal = (
                lines[first][: body.col_offset] + f"raise PermissionError({REFUSAL!r})".encode()
            )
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
