"""Loads one function from a Jupyter notebook.

A notebook's cells also try things out: they plot, ask for input, and search for minutes. So only the
statements that the function depends on are run, in order. A statement is one of those if it binds or
changes a global name that the function, or another such statement, reads.
"""

import __future__

import ast
import dis
import json
import linecache
import re
import types
from collections.abc import Callable, Iterator

import runner

# Cell magics whose cell is still Python.
PYTHON_CELL = re.compile(r"%%(time|timeit|capture|prun|(write)?file\s.*\.py)\b")
WRITTEN_MODULE = re.compile(r"\s*%%(?:write)?file\s.*?(\w+)\.py\b")
MAGIC = re.compile(
    r"(\s*)(?:%time\s+(.*)|[%!?].*|(?:pip|conda|cd|ls)\s.*|[\w.]+\?+|\w+\s*=\s*[%!].*)"
)
# Calls that change how later statements run, and library functions that change an argument.
SETTINGS = ("sys.path", "sys.setrecursionlimit", "random.seed")
CHANGE_AN_ARGUMENT = {"heapify", "heappush", "insort", "setattr", "shuffle"}
# The name that statements with such a setting change, and that every function reads.
SETTING = "<setting>"


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def cells(path: str) -> "list[str]":
    """The text of each code cell."""
    try:
        with open(path, "rb") as file:
            every = json.loads(file.read())["cells"]
        return ["".join(cell["source"]) for cell in every if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise runner.Mistake(f"is not a Jupyter notebook of version 4 ({error!r:.200})") from None


def parsed(cell: str, filename: str) -> "list[ast.stmt]":
    """The statements of a cell. A line is taken for a magic only where it is not Python."""
    lines = cell.replace("\r\n", "\n").split("\n")
    if cell.lstrip().startswith("%%") and not PYTHON_CELL.match(cell.lstrip()):
        return []
    # IPython removes the first line's indentation from every line.
    indent = next((line[: -len(line.lstrip())] for line in lines if line.strip()), "")
    lines = [line.removeprefix(indent) for line in lines]
    linecache.cache[filename] = (len(cell), None, [line + "\n" for line in lines], filename)
    while True:
        try:
            return ast.parse("\n".join(lines), filename).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            magic = MAGIC.fullmatch(lines[at].rstrip())
            if not magic:
                raise
            # A backslash continues a shell command too.
            while not magic[2] and lines[at].rstrip().endswith("\\") and at + 1 < len(lines):
                lines[at], at = "", at + 1
            lines[at] = magic[1] + (magic[2] or "pass")


def instructions(code: types.CodeType) -> "Iterator[dis.Instruction]":
    """Those of the functions and classes inside `code`."""
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from dis.get_instructions(inner)
            yield from instructions(inner)


class Changes:
    """Finds the names whose values a statement changes in place. It is given each in order."""

    def __init__(self) -> None:
        # For each name, those of whose values it may be a part, as `row` after `row = table[0]`.
        self.parts: dict[str, set[str]] = {}
        # For each function, the place and the name of each parameter that it changes.
        self.functions = {name: {0: ""} for name in CHANGE_AN_ARGUMENT}
        # The methods that change their object, to which the notebook's own are added.
        self.methods = {"setdefault"}

    def of(self, statement: ast.stmt, binds: "set[str]") -> "set[str]":
        self.parts = {name: whole for name, whole in self.parts.items() if name not in binds}
        parts = {} if isinstance(statement, (ast.FunctionDef, ast.ClassDef)) else self.parts
        changed: set[str] = set()
        for node in ast.walk(statement):
            changed.update(map(first_name, self.targets(node)))
            if isinstance(node, ast.For):
                parts.update(dict.fromkeys(names_in(node.target), names_in(node.iter)))
            elif isinstance(node, ast.Assign) and is_a_part(node.value):
                names = [one.id for one in node.targets if isinstance(one, ast.Name)]
                parts.update({name: {first_name(node.value)} for name in names})
        while wholes := {whole for name in changed for whole in parts.get(name, ())} - changed:
            changed |= wholes
        if isinstance(statement, ast.FunctionDef):
            parameters = enumerate(one.arg for one in statement.args.args)
            self.functions[statement.name] = {at: one for at, one in parameters if one in changed}
        elif isinstance(statement, ast.ClassDef):
            for method in statement.body:
                if isinstance(method, ast.FunctionDef) and method.args.args:
                    targets = (one for node in ast.walk(method) for one in self.targets(node))
                    if method.args.args[0].arg in map(first_name, targets):
                        self.methods.add(method.name)
        return changed

    def targets(self, node: ast.AST) -> "Iterator[ast.expr]":
        """The `x` of `x[i] = ...`, `x.y = ...`, `fill(x)` and `x.fill()`. Any method that is called
        as a statement is taken to change its object."""
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            yield node
        elif isinstance(node, ast.Call):
            changed = self.functions.get(ast.unparse(node.func).rpartition(".")[2], {})
            yield from (given for at, given in enumerate(node.args) if at in changed)
            yield from (word.value for word in node.keywords if word.arg in changed.values())
            if isinstance(node.func, ast.Attribute) and node.func.attr in self.methods:
                yield node.func
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            if ast.unparse(node.value.func).startswith(SETTINGS):
                yield ast.Name(SETTING)
            elif isinstance(node.value.func, ast.Attribute):
                yield node.value.func


def is_a_part(node: ast.expr) -> bool:
    """Whether a value is another, or inside one, and no new object."""
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Attribute) and node.func.attr in ("get", "setdefault")
    return isinstance(node, (ast.Name, ast.Attribute, ast.Subscript))


def names_in(tree: ast.expr) -> "set[str]":
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def first_name(node: ast.expr) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


class Statement:
    """A statement at the top of a cell, or a whole cell that has a syntax error."""

    def __init__(self, node: ast.stmt, filename: str, in_place: Changes) -> None:
        self.node = node
        self.binds: set[str] = set()
        # The globals that it reads at once, and those that its functions read when they are called.
        self.reads: set[str] = set()
        self.reads_later: set[str] = set()
        self.changes: set[str] = set()
        self.defines = isinstance(node, (ast.FunctionDef, ast.ClassDef))
        flags = __future__.annotations.compiler_flag
        self.code = compile(ast.Module([node], []), filename, "exec", flags)
        for step in dis.get_instructions(self.code):
            if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                self.binds.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in self.binds:
                self.reads.add(step.argval)
        for step in instructions(self.code):
            if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                self.reads_later.add(step.argval)
            elif step.opname == "STORE_GLOBAL":
                self.changes.add(step.argval)
        changed = in_place.of(node, self.binds)
        # For a function, a name that it does not read as a global is a local one.
        self.changes |= changed & {*self.reads_later, SETTING} if self.defines else changed


def statements(path: str) -> "Iterator[tuple[Statement, Exception | None]]":
    """Each statement. A cell with a syntax error stands for the names that it seems to define."""
    in_place = Changes()
    # A `%%writefile` cell is read as any other, so there is nothing to import from its file.
    built_in = {"__future__"}
    for number, cell in enumerate(cells(path), 1):
        filename, found = f"{path}, code cell {number}", []
        if written := WRITTEN_MODULE.match(cell):
            built_in.add(written[1])
        try:
            for node in parsed(cell, filename):
                if isinstance(node, ast.Import):
                    # One missing package must not lose the others on its line.
                    imports = [ast.copy_location(ast.Import([name]), node) for name in node.names]
                    found += [Statement(one, filename, in_place) for one in imports]
                elif isinstance(node, ast.ImportFrom) and node.module in built_in:
                    aliases = "\n".join(f"{a.asname} = {a.name}" for a in node.names if a.asname)
                    found += [Statement(one, filename, in_place) for one in ast.parse(aliases).body]
                else:
                    found.append(Statement(node, filename, in_place))
        except SyntaxError as error:
            broken = Statement(ast.parse("pass").body[0], filename, in_place)
            names = re.findall(r"(?m)^(?:def|class)\s+(\w+)|^(\w+)\s*=", cell)
            broken.binds = {defined or assigned for defined, assigned in names}
            yield broken, error.with_traceback(None)
        else:
            yield from ((statement, None) for statement in found)


def needed(every: "list[Statement]", function: str) -> "set[int]":
    """The places in `every` of the statements that `function` depends on."""
    defined = {name: one for one in every if one.defines for name in one.binds}
    imports = [one for one in every if isinstance(one.node, (ast.Import, ast.ImportFrom))]
    functions = {name for name, one in defined.items() if isinstance(one.node, ast.FunctionDef)}
    modules = {name for one in imports if isinstance(one.node, ast.Import) for name in one.binds}

    def reached(names: "set[str]") -> "set[str]":
        """The notebook's functions that a use of `names` may call."""
        found: set[str] = set()
        while names := (names & defined.keys()) - found:
            found |= names
            names = {name for one in names for name in defined[one].reads_later}
        return found

    def is_a_trial(one: Statement) -> bool:
        return not one.defines and function in one.reads | reached(one.reads | one.reads_later)

    # A statement that tries the function out may fill or reset the function's cache or counter.
    # The function needs neither.
    own = reached({function})
    counters = {name for call in own for name in defined[call].changes}
    counters &= {name for one in every if not is_a_trial(one) for name in one.binds}

    def effects(one: Statement) -> "set[str]":
        if one.defines:
            return one.binds
        calls = reached(one.reads | one.reads_later)
        calls -= own if function in calls else set()
        changed = one.changes | {name for call in calls for name in defined[call].changes}
        targets = one.node.targets if isinstance(one.node, ast.Assign) else []
        # `h.calls = 0` changes a function or a module. A call such as `plt.show()` does not.
        changed -= (modules | functions) - set(map(first_name, targets))
        binds = one.binds
        # Neither `for h in (blocking, better): ...` nor `w, h = size` replaces `def h`.
        if isinstance(one.node, ast.For):
            binds = binds - defined.keys() - {function}
        elif any(isinstance(target, ast.Tuple) for target in targets):
            binds = binds - defined.keys()
        is_trial = is_a_trial(one) and function not in binds | changed
        return (binds | changed) - (counters if is_trial else set())

    affected = [effects(one) for one in every]
    # Nothing says which names `from module import *` binds.
    chosen = {at for at, one in enumerate(every) if one in imports and not one.binds}
    # Each name, with the places that may give it its value. The last `def` replaces earlier tries.
    last = every.index(defined[function]) if function in defined else 0
    everywhere = range(len(every))
    wanted = [(function, everywhere[last:]), (SETTING, everywhere)]
    while wanted:
        name, places = wanted.pop()
        for at in places:
            if at not in chosen and name in affected[at]:
                chosen.add(at)
                wanted += [(read, range(at)) for read in every[at].reads]
                wanted += [(read, everywhere) for read in every[at].reads_later]
    return chosen


def reader(path: str, function: str) -> "Callable[[dict[str, object]], None]":
    """What runs the statements that `function` needs, in a module's globals."""
    every = list(statements(path))
    chosen = [every[at] for at in sorted(needed([one for one, _ in every], function))]

    def run(names: "dict[str, object]") -> None:
        # A statement that fails is forgiven if a later one binds its names again.
        failures: dict[str, Exception] = {}
        for statement, failure in chosen:
            try:
                exec(statement.code, names)  # noqa: S102
            except Exception as error:  # noqa: BLE001
                failure = error
            if not failure:
                for name in statement.binds - statement.reads:
                    failures.pop(name, None)
            elif statement.binds or statement.reads and SETTING not in statement.changes:
                for name in statement.binds | statement.changes or {""}:
                    failures.setdefault(name, failure)
        if failures:
            raise next(iter(failures.values()))
        if function not in names:
            found = [name for one, _ in every if one.defines for name in one.binds]
            raise runner.NoSuchFunction(list(dict.fromkeys(found)))

    return run
