"""What keeps a submission apart from the other submissions, and from the files of root."""

import contextlib
import os
import struct
import sys

import runner

# From linux/prctl.h, linux/seccomp.h and linux/landlock.h.
SET_DUMPABLE, SET_SECCOMP, SET_CHILD_SUBREAPER, SET_NO_NEW_PRIVS = 4, 22, 36, 38
SECCOMP_FILTER, SECCOMP_ERRNO, SECCOMP_ALLOW = 2, 0x50000, 0x7FFF0000
SETSID_AND_SETPGID = {"x86_64": (112, 109), "aarch64": (157, 154)}
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, MAKE_REG, TRUNCATE = 1, 2, 4, 8, 1 << 8, 1 << 14
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE

SYSTEM_FOLDERS = ["/bin", "/etc", "/lib", "/lib64", "/nix", "/proc", "/sbin", "/sys", "/usr"]
DEVICES = ["/dev/null", "/dev/random", "/dev/shm", "/dev/urandom", "/dev/zero"]


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def ancestors(path: str) -> "list[str]":
    """`path` and the folders above it, the nearest first."""
    parent = os.path.dirname(path)
    return [path] if parent == path else [path, *ancestors(parent)]


def is_in(path: str, folders: "set[str]") -> bool:
    return not folders.isdisjoint(ancestors(path))


def folders_of_others(file: str) -> "set[str]":
    """For `class/ann/lab.py`, each folder beside `ann` that has a `lab.py`, and is no library."""
    own, name = os.path.realpath(os.path.dirname(file)), os.path.basename(file)
    try:
        folders = {entry.path for entry in os.scandir(os.path.dirname(own))}
    except OSError:
        return set()
    folders -= {own, *map(os.path.realpath, sys.path)}
    return {folder for folder in folders if os.path.isfile(os.path.join(folder, name))}


def refuse_to_open(hidden: "set[str]", own: str) -> None:
    """Makes `open` and `import` fail in `hidden`. Determined code can get around this."""
    allowed = set(map(os.path.realpath, [own, *sys.path]))

    def check(event: str, arguments: "tuple[object, ...]") -> None:
        if event == "open" and isinstance(arguments[0], (str, bytes, os.PathLike)):
            for path in ancestors(os.path.realpath(os.fsdecode(arguments[0]))):
                if path in hidden:
                    raise PermissionError(f"{path} is another submission or the reference solution")
                if path in allowed:
                    return

    if hidden:
        sys.addaudithook(check)


def linux(function: str, *arguments: "int | bytes | None") -> int:
    """Calls the C library. The result is negative if that fails, or if this is not Linux."""
    try:
        import ctypes
    except ImportError:
        return -1
    words = [ctypes.c_long(one) if isinstance(one, int) else one for one in arguments]
    return int(getattr(ctypes.CDLL(None), function)(*words)) if sys.platform == "linux" else -1


def keep_children() -> None:
    """On Linux, keeps every descendant in this process group and under this process, where it is
    measured and killed. If memory runs out, the kernel kills these before the search."""
    if sys.platform != "linux":
        return
    with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")
    linux("prctl", SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    if linux("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0:
        return
    if calls := SETSID_AND_SETPGID.get(os.uname().machine):
        import ctypes

        # A BPF program: load the system call's number; if it is one of the two, return 0 at once.
        load, jump_if_equal, give = 0x20, 0x15, 0x06
        steps = [(load, 0, 0, 0), (jump_if_equal, 2, 0, calls[0]), (jump_if_equal, 1, 0, calls[1])]
        steps += [(give, 0, 0, SECCOMP_ALLOW), (give, 0, 0, SECCOMP_ERRNO)]
        code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *one) for one in steps))
        program = struct.pack("HP", len(steps), ctypes.addressof(code))
        linux("prctl", SET_SECCOMP, SECCOMP_FILTER, program, 0, 0)


def leave_root(own: str, hidden: "set[str]") -> None:
    """If this process is root, makes it a user who owns the folder `own` and nothing else."""
    if sys.platform == "win32" or not is_root():
        return
    import pwd

    # One number for each process, so that two submissions cannot signal or trace each other.
    taken = {account.pw_uid for account in pwd.getpwall()}
    user = next(n for n in range(55_000 + os.getpid() % 10_000, 1 << 31) if n not in taken)
    executable = os.path.realpath(sys.executable)
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    needed = [*sys.path, sys.prefix, sys.base_prefix, *libraries]
    folders = {path: os.open(path, os.O_RDONLY) for path in needed if os.path.isdir(path)}
    try:
        for folder, _, files in os.walk(own):
            for path in [folder, *(os.path.join(folder, file) for file in files)]:
                os.chown(path, user, user)
        os.chmod(own, 0o700)
        os.chdir(own)
        restrict_files([*SYSTEM_FOLDERS, *needed, executable], own, hidden)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    except OSError as error:
        raise runner.Mistake(
            f"runs no submission as root, and cannot change user here ({error}). Grade as an ordinary user."
        ) from None
    os.environ.update(HOME=own, TMPDIR=own, USER="student", LOGNAME="student")
    closed = {path: number for path, number in folders.items() if not os.path.isdir(path)}
    for path in folders.keys() - closed.keys():
        os.close(folders[path])
    if closed and os.path.isdir("/proc/self/fd"):
        reach_through_descriptors(closed, executable)
    try:
        import colorsys  # noqa: F401 - any module that is not loaded yet
    except (ImportError, OSError):
        raise runner.Mistake(
            f"runs no submission as root, and no other user can read the Python in "
            f"{sys.base_prefix}. Let all users read it (chmod -R a+rX), or use another Python."
        ) from None


def reach_through_descriptors(folders: "dict[str, int]", executable: str) -> None:
    """Python may lie under a folder that only root can enter, such as /root. A path through
    /proc/PID/fd starts at a folder that is open already, so it needs no right to those above."""
    linux("prctl", SET_DUMPABLE, 1, 0, 0, 0)
    descriptors = os.path.realpath("/proc/self") + "/fd"

    def moved(path: str) -> str:
        top = next((folder for folder in ancestors(path) if folder in folders), None)
        return f"{descriptors}/{folders[top]}{path[len(top) :]}" if top else path

    sys.path[:] = map(moved, sys.path)
    sys.path_importer_cache.clear()
    for module in list(sys.modules.values()):
        package = getattr(module, "__dict__", {}).get("__path__")
        if isinstance(package, list):
            package[:] = map(moved, package)
    # For a submission that starts another Python.
    sys.executable, os.environ["PYTHONPATH"] = moved(executable), ":".join(sys.path)
    libraries = [sys.base_prefix + "/lib", *os.environ.get("LD_LIBRARY_PATH", "").split(":")]
    os.environ["LD_LIBRARY_PATH"] = ":".join(map(moved, filter(None, libraries)))


def restrict_files(readable: "list[str]", own: str, hidden: "set[str]") -> None:
    """Where Linux has Landlock, this process can now read only `readable` without `hidden`, and
    change only `own`. It can also write files in /tmp."""
    version = linux("syscall", CREATE_RULESET, None, 0, 1)
    if sys.platform != "linux" or version < 1:
        return
    every_right = (1 << {1: 13, 2: 14}.get(version, 15)) - 1
    rules = linux("syscall", CREATE_RULESET, struct.pack("Q", every_right), 8, 0)
    above_hidden = {folder for path in hidden for folder in ancestors(path)}

    def allow(path: str, rights: int) -> None:
        if os.path.exists(path):
            rights &= every_right if os.path.isdir(path) else every_right & FILE_RIGHTS
            number = os.open(path, os.O_PATH)
            linux("syscall", ADD_RULE, rules, 1, struct.pack("=Qi", rights, number), 0)
            os.close(number)

    def allow_reading(path: str) -> None:
        if path not in above_hidden:
            allow(path, EXECUTE | READ_FILE | READ_DIR)
        elif path not in hidden and os.path.isdir(path):
            allow(path, READ_DIR)
            for entry in os.scandir(path):
                if not entry.is_symlink():
                    allow_reading(entry.path)

    for path in filter(None, readable):
        allow_reading(os.path.realpath(path))
    for path in [own, *DEVICES]:
        allow(path, every_right)
    allow("/tmp", MAKE_REG | WRITE_FILE | TRUNCATE)
    linux("syscall", RESTRICT_SELF, rules, 0)
    os.close(rules)


def warning(hidden: "set[str]") -> "str | None":
    """What is wrong with the rights of this process, which has just left root."""
    for path in sys.path:
        if os.path.isdir(path) and not os.access(path, os.R_OK | os.X_OK):
            where = os.path.realpath(path)
            return (
                f"submissions do not run as root, and cannot import from {where}; chmod -R a+rX it"
            )
    for path in sorted(hidden):
        with contextlib.suppress(OSError):
            os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
            if os.path.isfile(path) or linux("syscall", CREATE_RULESET, None, 0, 1) < 1:
                return f"this system has no Landlock, so a submission can read {path}; chmod o= it"
    return None
