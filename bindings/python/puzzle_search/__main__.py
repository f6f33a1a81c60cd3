"""The `search` command, which is also `python -m puzzle_search`."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command on this process's arguments, and exits with its code."""
    # The command answers Ctrl-C itself. Python's handler would add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What a game prints must not mix with the results.
    sys.stdout = sys.stderr
    sys.exit(_native.main(["search", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
