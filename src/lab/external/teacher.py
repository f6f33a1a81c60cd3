"""The teacher's modules, for a game in Python. Their sources come through the input, because a
submission cannot read the teacher's folder."""

import linecache
import os
import types
from importlib.machinery import ModuleSpec


def refuse(*_: object) -> None:
    raise PermissionError("a submission cannot call the reference solution")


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
        linecache.cache[path] = len(source), None, source.splitlines(keepends=True), path
        exec(compile(source, path, "exec"), vars(module))  # noqa: S102
        if self.reference and self.reference[0] == path:
            vars(module)[self.reference[1]] = refuse

    def own(self, name: str) -> "types.ModuleType | None":
        """The teacher's module, even if the student has a file of that name."""
        if name in self.sources and name not in self.private:
            self.private[name] = types.ModuleType(name)
            self.exec_module(self.private[name])
        return self.private.get(name)
