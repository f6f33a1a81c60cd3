"""The process in which students' code runs: python -c THIS

The first line of input is a request in JSON, with the sources of the modules beside this one. For a
heuristic, each later line is a list of boards in JSON; or, for a game in Python, an object with its
problem, or a string with its pickled states. For a search, it is a question for `probe.py`. For a
file, it is empty. The lines of output are:

- at most one that begins with `#`, before any student's code runs: a JSON object of what was found;
- an empty one, when the file is loaded;
- the estimates of some boards, in order; or the answer to a question; or the file, as a JSON string;
- one that begins with `!`, which has a failure as a JSON string, and is the last. It begins with `?`
  if the failure is that the file has no such function.
"""

import sys

# No module of the standard library may come from the current folder.
if sys.path[:1] == [""]:
    del sys.path[0]
MODULES_AT_START = set(sys.modules)

import itertools
import json
import os
import time
import types
from collections.abc import Callable

SECONDS_BETWEEN_LINES = 0.05
ALWAYS_LOADED = {"__main__", "abc", "codecs", "io", "os", "stat", *sys.builtin_module_names}


def install(modules: "list[tuple[str, str]]") -> None:
    """Makes a module of each name and source. Each imports only those before it."""
    for name, source in modules:
        module = sys.modules[name] = types.ModuleType(name)
        exec(compile(source, f"<{name}>", "exec"), vars(module))  # noqa: S102


def path_of(text: str) -> str:
    """Paths are sent with one character for each byte, as they need not be UTF-8."""
    return os.fsdecode(text.encode("latin-1"))


class Imports:
    """Inside this, imports work as in `python FILE`: this program's own modules are not loaded, so
    they hide no module of the student's. Afterwards the student's hide none of this program's."""

    def __init__(self, file: str) -> None:
        self.folder = os.path.dirname(file)

    def __enter__(self) -> None:
        self.path, self.modules = list(sys.path), dict(sys.modules)
        for name in self.modules:
            # What is loaded at the start differs between installations, so the student's wins.
            own = os.path.join(self.folder, name + ".py")
            if name not in MODULES_AT_START or (name not in ALWAYS_LOADED and os.path.isfile(own)):
                del sys.modules[name]
        os.chdir(self.folder)
        sys.path.insert(0, self.folder)

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            sys.path[:] = self.path
            sys.modules.clear()
            sys.modules.update(self.modules)


def main() -> None:
    # The file gets neither end of the pipes: it reads nothing, and prints to standard error.
    asked, told = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", 1, "ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    request = json.loads(asked.readline() or sys.exit())
    role = request["role"]
    if role == "search":
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Python 3.8 is enough to run a plain file.
    is_plain_file = request["task"] == "run" and request["paths"]["home"].lower().endswith(".py")
    if sys.version_info < (3, 8 if is_plain_file and role == "heuristic" else 9):
        told.write(f'!"needs Python 3.9 or later, and found {sys.version.split()[0]}"\n')
        return
    install(request["modules"])
    import board
    import handin
    import isolation
    import notebook
    import runner
    import teacher

    probe = sys.modules.get("probe")
    name, hidden = request["function"], set(map(path_of, request["hidden"]))
    paths = {key: path_of(text) for key, text in request["paths"].items()}
    estimates: list[object] = []
    copy = None
    reference = request["reference"]
    modules = teacher.Modules(reference and (path_of(reference[0]), reference[1]))
    for sources in request["teachers_modules"]:
        modules.sources.update(json.loads(sources))
    sys.meta_path.append(modules)
    # For an error in a game in Python: the state that the heuristic has now.
    current: list[object] = []
    # The user's file may import the game, which comes with the first states.
    first_lines = (
        [asked.readline() or sys.exit()] if (request["task"], role) == ("run", "heuristic") else []
    )
    if first_lines and first_lines[0].startswith(b"{"):
        modules.sources.update(json.loads(first_lines[0])["modules"])

    def note(**found: object) -> None:
        told.write("#" + json.dumps(found) + "\n")

    def tell() -> None:
        told.write(" ".join(map(str, estimates)) + "\n")
        estimates.clear()

    def answer(own: "Callable[..., object]") -> None:
        clock, for_boards, receiver = time.monotonic, board.for_boards(own), None
        for line in itertools.chain(first_lines, asked):
            states, function = json.loads(line), for_boards
            if isinstance(states, dict):
                modules.sources.update(states["modules"])
                pickling = __import__("puzzle_search._pickling", fromlist=["Receiver"])
                receiver = pickling.Receiver(states["problem"], own, modules.own)
                continue
            is_pickled = isinstance(states, str)
            if is_pickled and receiver:
                states, function = receiver.loads(states), receiver.heuristic
            due = clock() + SECONDS_BETWEEN_LINES
            for state in states:
                try:
                    estimate = function(state)
                    is_plain = type(estimate) is int and 0 <= estimate < 1 << 53
                    estimates.append(estimate if is_plain else runner.checked(estimate))
                except BaseException:
                    current.extend([state] * is_pickled)
                    raise
                if clock() > due:
                    tell()
                    due = clock() + SECONDS_BETWEEN_LINES
            if estimates:
                tell()

    try:
        isolation.keep_children()
        if request["task"] == "survey":
            entries = [path_of(text) for text in request["entries"]]
            shared = [at for at, path in enumerate(entries) if not handin.is_work(path, name)]
            hidden |= set(entries) - {entries[at] for at in shared}
            was_root = isolation.is_root()
            isolation.leave_root(paths["temporary"], hidden)
            note(shared=shared, warning=isolation.warning(hidden) if was_root else None)
            return tell()
        if request["task"] == "trial":
            isolation.leave_root(paths["temporary"], hidden)
            tell()
            return answer(lambda state, problem=None: 0)
        file = os.path.abspath(paths["home"])
        wanted = os.path.basename(paths.get("wanted", ""))
        hidden |= isolation.folders_of_others(os.path.join(file, wanted) if wanted else file)
        # The teacher's files are read while this process still has the teacher's rights.
        adapter = paths.get("adapter")
        adapter_code = compile(runner.source_of(adapter), adapter, "exec") if adapter else None
        if request["task"] == "grade":
            copy = handin.Copy(paths, hidden, list(map(path_of, request["provided"])))
            isolation.leave_root(paths["temporary"], hidden)
            try:
                file = (
                    copy.find_text()
                    if role == "file"
                    else copy.find(name, not request["has_others"])
                )
            except runner.Mistake:
                note(is_missing=True)
                raise
            note(file=copy.as_handed_in(file))
        if role == "file":
            tell()
            told.write(json.dumps(handin.contents(file).decode("latin-1")) + "\n")
            return
        if copy:
            copy.provide(os.path.dirname(file))
        run = notebook.reader(file, name) if notebook.is_notebook(file) else None
        isolation.refuse_to_open(hidden, os.path.dirname(file))
        with Imports(file):
            module = runner.load(file, run)
            if not probe:
                # If the game's own file was handed in, states have the classes that it defines.
                stem = os.path.splitext(os.path.basename(file))[0]
                if stem in modules.sources:
                    sys.modules[stem] = module
                heuristic = runner.function_of(module, name)
                tell()
                return answer(heuristic)
            if adapter_code:
                adapters = types.ModuleType("__adapter__")
                exec(adapter_code, vars(adapters))  # noqa: S102
                search = probe.Probe(None, runner.function_of(adapters, request["adapter"]), module)
            else:
                search = probe.Probe(runner.function_of(module, name), None, module)
            search.shorten, search.can_be_killed = copy.as_handed_in if copy else str, True
            tell()
            for line in asked:
                told.write(search.answer(line) + "\n")
    except BaseException as error:  # noqa: BLE001 - even `exit()` is the student's to see
        if estimates:
            tell()
        text = runner.explained(error)
        text += "".join(f"\nThe state was {runner.shown(state)}" for state in current)
        text = copy.explained(text, error) if copy else text
        mark = "?" if isinstance(error, runner.NoSuchFunction) else "!"
        told.write(mark + json.dumps(text.encode(errors="replace").decode()) + "\n")


if __name__ == "__main__":
    main()
