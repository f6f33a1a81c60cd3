"""What a student handed in: a private copy of it, and the file in it that is to be graded."""

import contextlib
import os
import re
import shutil
import symtable
from collections import deque
from collections.abc import Iterator
from importlib.machinery import PathFinder
from itertools import islice

import isolation
import notebook
import runner

# The limits on what is copied, and again on what is unpacked.
MOST_FILES, MOST_MIB = 2000, 100
# The limit on a file that holds a solution or an order.
MOST_TEXT_MIB = 1
# Folders that tools make. Those whose names begin with a dot are left out too.
TOOL_FOLDERS = {"__pycache__", "__MACOSX", "node_modules"}
TOOL_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG", "conda-meta")
CODE = (".py", ".ipynb", ".py.txt")
# The body of a function in a starter file.
UNWRITTEN = re.compile(r"pass|\.\.\.|return( 0| None)?|raise NotImplementedError.*")
# What a browser or a file manager adds to the name of a copy, and the extension.
COPY = re.compile(r"(copy of )?([-_ ()\d]|copy)*\..*")


def walk(folder: str, hidden: "set[str]") -> "Iterator[str]":
    """The files, links and folders in `folder`: the nearest first, and code before data."""
    folders = deque([folder])
    while folders:
        for path in listed(folders.popleft(), hidden):
            if os.path.isdir(path) and not os.path.islink(path):
                folders.append(path)
            yield path


def listed(folder: str, hidden: "set[str]") -> "list[str]":
    try:
        names = sorted(os.listdir(folder), key=lambda name: (not is_code(name), name))
    except OSError:
        return []
    paths = [os.path.join(folder, name) for name in names]
    return [path for path in paths if path not in hidden and not is_from_a_tool(path)]


def is_from_a_tool(path: str) -> bool:
    name = os.path.basename(path)
    if not os.path.isdir(path):
        return name.startswith("._") or name == ".DS_Store"
    is_marked = any(os.path.exists(os.path.join(path, marker)) for marker in TOOL_MARKERS)
    return name.startswith(".") or name in TOOL_FOLDERS or is_marked


def is_code(path: str) -> bool:
    return path.lower().endswith(CODE)


def is_zip(path: str) -> bool:
    return path.lower().endswith(".zip")


def definitions(path: str, function: str) -> "list[bool]":
    """For each definition of `function` in a file, whether its body has been written."""
    if not is_code(path) or not os.path.isfile(path) or os.path.getsize(path) > MOST_MIB << 20:
        return []
    try:
        if notebook.is_notebook(path):
            text = "\n".join(notebook.cells(path))
        else:
            source = runner.source_of(path)
            text = source if isinstance(source, str) else source.decode("utf-8-sig", "replace")
    except (OSError, ValueError, runner.Mistake):
        return []
    # This reads text, and not syntax, as a file with a syntax error is somebody's work too.
    bare = re.sub(r"(?s)\"\"\".*?\"\"\"|'''.*?'''|#[^\r\n]*", "", text)
    name, found = re.escape(function), []
    rebinds = rf"(?m)\bimport\s+(\*|[\w\s,(]*\b{name}\b)|^\s+(def\s+{name}\b|{name}\s+=\s)"
    for block in re.split(r"[\r\n](?=[^\s)])", bare):
        if re.match(rf"def\s+{name}\b", block):
            body = re.split(r"\)\s*(?:->[^:]*)?:", block, maxsplit=1)[-1]
            found.append(not UNWRITTEN.fullmatch(body.strip()))
        elif re.match(rf"class\s+{name}\b|{name}\s*(:[^=]*)?=\s*[^\s\d]", block):
            found.append(True)
        elif found and not re.match(r"(def|class)\s", block) and re.search(rebinds, block):
            # An import, or a line under `if` or `try`, replaces the starter's function.
            found.append(True)
    if not found and re.search(rf"def\s+{name}\b", bare):
        # An indented `def` counts under `if` or `try`, but not in a class or a function.
        with contextlib.suppress(SyntaxError, ValueError, KeyError, RecursionError, MemoryError):
            if symtable.symtable(text, path, "exec").lookup(function).is_namespace():
                found.append(True)
    return found


def is_a_starter(path: str, function: str) -> bool:
    """Whether a file has `function`, but nobody has written its body."""
    return set(definitions(path, function)) == {False}


def is_work(path: str, function: str) -> bool:
    """Whether an entry of a class's folder may hold an answer, and so is hidden from the others.
    The rest, such as a starter module or a data file, is for everyone."""
    if os.path.isdir(path):
        inside = [] if is_from_a_tool(path) else islice(walk(path, set()), MOST_FILES)
        return any(is_work(one, function) for one in inside if os.path.isfile(one))
    stem, written = os.path.basename(path).partition(".")[0], definitions(path, function)
    # A student's `random.py` must not hide the standard library's from the rest of the class.
    is_a_clash = bool(written and stem and PathFinder.find_spec(stem))
    return any(written) or is_a_clash or path.lower().endswith((".zip", ".pyc"))


class Copy:
    """A copy of a submission in a temporary folder, without the `hidden` paths.

    `paths` has `temporary`, and `home`: the student's file or folder. For a folder or a zip it may
    have `wanted`, the file that is expected in it, and `class`, whose loose files are for everyone.
    The `provided` files are the teacher's, for a student who did not hand them in.
    """

    def __init__(self, paths: "dict[str, str]", hidden: "set[str]", provided: "list[str]") -> None:
        self.provided = {os.path.basename(path): bytes_of(path) for path in provided}
        self.wanted, self.hidden = paths.get("wanted", ""), hidden
        self.remarks: list[str] = []
        self.files = self.bytes = 0
        given, top = paths["home"], os.path.join(os.path.realpath(paths["temporary"]), "work")
        # For each folder of the copy, how the user wrote it.
        self.names = {top + os.sep: os.path.join(os.path.dirname(given), "")}
        self.home = os.path.join(top, os.path.basename(given).strip(".") or "submission")
        folder = os.path.realpath(os.path.dirname(given))
        os.mkdir(top)
        if os.path.isdir(given):
            self.names[self.home + os.sep] = os.path.join(given, "")
            own = os.path.realpath(given)
            os.mkdir(self.home)
            self.add_all(walk(own, hidden), own, self.home)
        else:
            self.add(os.path.join(folder, os.path.basename(given)), folder, top)
        if not os.path.isdir(given) and not is_zip(given):
            self.add_all(walk(folder, hidden), folder, top)
        elif "class" in paths:
            self.add_all(filter(os.path.isfile, listed(folder, hidden)), folder, top)

    def add_all(self, paths: "Iterator[str]", folder: str, to: str) -> None:
        for path in paths:
            if self.files >= MOST_FILES:
                self.remarks.append(f"Only the first {MOST_FILES} files and folders were copied.")
                return
            self.add(path, folder, to)

    def add(self, path: str, folder: str, to: str) -> None:
        name, real = os.path.relpath(path, folder), os.path.realpath(path)
        copy, fault = os.path.join(to, name), ""
        if os.path.lexists(copy):
            return
        self.files += 1
        try:
            # Root can read any file, so it follows no link that leaves the folder.
            is_outside = isolation.is_root() and not isolation.is_in(real, {folder})
            if real != path and (is_outside or isolation.is_in(real, self.hidden)):
                fault = "it is a link to something outside the submission"
            elif os.path.isdir(path):
                os.mkdir(copy)
                if real != path:
                    self.add_all(walk(path, self.hidden), folder, to)
            elif not os.path.isfile(path):
                fault = "it is not an ordinary file"
            elif self.bytes + os.path.getsize(path) > MOST_MIB << 20:
                fault = f"the limit is {MOST_MIB} MiB in all"
            else:
                self.bytes += os.path.getsize(path)
                shutil.copyfile(path, copy)
                os.chmod(copy, os.stat(path).st_mode & 0o100 | 0o600)
        except OSError as error:
            fault = str(error.strerror)
        if fault:
            self.remarks.append(f"{name} was not copied: {fault}.")

    def find(self, function: str, is_only_answer: bool) -> str:
        """The wanted file or, if there is no doubt, the file that stands for it. If the function is
        the only answer that is asked for, the student's only file does."""
        exact = os.path.join(self.home, self.wanted) if os.path.isdir(self.home) else self.home
        # The listing has the name's true letter case, also where the system ignores case.
        folder, name = os.path.split(exact)
        is_there = os.path.isfile(exact) and name in os.listdir(folder)
        if is_there and not is_zip(exact) and not is_a_starter(exact, function):
            with open(exact, "rb") as file:
                if is_code(exact) or b"\0" not in file.read(4096):
                    return exact
        files = self.unpacked()
        code = [path for path in files if is_code(path)]
        wanted = os.path.basename(self.wanted).lower()
        stem = wanted.split(".")[0]
        names = {path: os.path.basename(path).lower() for path in code}
        written = [path for path in code if any(definitions(path, function))]
        same_name = [path for path in code if names[path] == wanted]
        same_stem = [path for path in code if names[path].split(".")[0] == stem]
        # A file that has the function comes before one that only has the right name.
        ranks = [[path for path in rank if path in written] for rank in (same_name, same_stem)]
        ranks.append([path for path in same_name if not is_a_starter(path, function)])
        similar = [path for path in written if stem in names[path]]
        copies = [path for path in similar if COPY.fullmatch(names[path].replace(stem, "", 1))]
        # Beside a starter, `lab_final.py` may be the answer, and `lab_example.py` the teacher's.
        ranks += [copies if same_name else [], same_name + similar if similar else []]
        ranks += [same_name, written, same_stem, code if is_only_answer else []]
        best = next(filter(None, ranks), [])
        # A notebook and its export are one answer.
        exports = {path.lower().removesuffix(".py") + ".ipynb" for path in best}
        answers = [path for path in best if path.lower() not in exports]
        if len({runner.source_of(path) for path in answers}) == 1:
            return answers[0]
        if best and best is not code:
            fault = f"could be any of these files, so none was graded: {self.listing(best)}"
        else:
            what = f"no Python file or notebook defines `{function}`. Found: {self.listing(files)}"
            fault = f"was not found: {what if files else 'no file was handed in'}"
        raise runner.Mistake(fault)

    def find_text(self) -> str:
        """The wanted file or, if there is no doubt, one of that name in any folder or letter case."""
        exact, name = os.path.join(self.home, self.wanted), os.path.basename(self.wanted).lower()
        if os.path.isfile(exact):
            return exact
        files = self.unpacked()
        # An editor on Windows may add `.txt` to a name.
        same = [path for path in files if os.path.basename(path).lower() in (name, name + ".txt")]
        if len(set(map(contents, same))) == 1:
            return same[0]
        if same:
            fault = f"could be any of these files, so none was graded: {self.listing(same)}"
        else:
            fault = f"was not found. Found: {self.listing(files) or 'no file'}"
        raise runner.Mistake(fault)

    def provide(self, folder: str) -> None:
        for name, content in self.provided.items():
            with contextlib.suppress(FileExistsError), open(os.path.join(folder, name), "xb") as to:
                to.write(content)

    def unpacked(self) -> "list[str]":
        """All the student's files, with those in zips, and in zips inside those."""
        files = new = files_in(self.home)
        self.files = self.bytes = 0
        for _ in range(2):
            new = [file for path in new if is_zip(path) for file in self.unpack(path)]
            files = files + new
        return files

    def unpack(self, path: str) -> "list[str]":
        import zipfile

        folder = path + "-unpacked"
        try:
            with zipfile.ZipFile(path) as archive:
                # Windows may write backslashes. `extract` reads no more than the stated size,
                # writes only inside the folder, and makes no links.
                for member in archive.infolist():
                    member.filename = member.filename.replace("\\", "/")
                tools = tools_folders(archive.namelist())
                members = [one for one in archive.infolist() if not one.filename.startswith(tools)]
                files = self.files + len(members)
                size = self.bytes + sum(member.file_size for member in members)
                if files > MOST_FILES or size > MOST_MIB << 20:
                    raise ValueError(f"the limits are {MOST_FILES} files and {MOST_MIB} MiB")
                self.files, self.bytes = files, size
                archive.extractall(folder, members)
        except Exception as error:  # noqa: BLE001 - each method of compression has its own errors
            self.remarks.append(f"{self.as_handed_in(path)} was not unpacked: {error}.")
            return []
        self.names[folder + os.sep] = self.as_handed_in(path) + os.sep
        return files_in(folder)

    def listing(self, paths: "list[str]") -> str:
        more = f", and {len(paths) - 20} more" if len(paths) > 20 else ""
        return ", ".join(map(self.as_handed_in, paths[:20])) + more

    def as_handed_in(self, text: str) -> str:
        """`text`, with the paths of the copy replaced by the original ones."""
        for copy in sorted(self.names, key=len, reverse=True):
            text = text.replace(copy, self.names[copy])
        return text.encode(errors="replace").decode()

    def explained(self, text: str, error: BaseException) -> str:
        """The `text` of an error, and what the copy lacks that may have caused it."""
        remarks = self.remarks[:5]
        stems = {os.path.basename(path).partition(".")[0] for path in self.hidden}
        if isinstance(error, ModuleNotFoundError) and error.name in stems:
            remarks.append("A submission cannot import another one, or the reference solution.")
        return "\n".join([self.as_handed_in(text), *remarks])


def bytes_of(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def contents(path: str) -> bytes:
    """The bytes of a file that holds a solution or an order."""
    if os.path.getsize(path) > MOST_TEXT_MIB << 20:
        raise runner.Mistake(f"is larger than {MOST_TEXT_MIB} MiB")
    return bytes_of(path)


def files_in(path: str) -> "list[str]":
    return list(filter(os.path.isfile, [path, *walk(path, set())]))


def tools_folders(names: "list[str]") -> "tuple[str, ...]":
    """The folders that tools made, among the members of a zip."""
    found = set()
    for parts in (name.split("/") for name in names):
        for at, part in enumerate(parts[:-1]):
            if part in TOOL_FOLDERS | {".git", ".venv", "venv"} or parts[at + 1] in TOOL_MARKERS:
                found.add("/".join(parts[: at + 1]) + "/")
                break
    return tuple(found)
