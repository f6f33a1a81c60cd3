"""Runs the `console` and `pycon` blocks of the manual in the current folder.

The wording of output may change between releases. So an example only has to end without an error,
unless it shows one, and print the same solution and totals.
"""

import doctest
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

TOTALS = re.compile(r"(?m)^(?:Moves|Total moves|Total cost|Total states explored): [^[\n]*$")


def blocks(page: Path, language: str) -> str:
    """All of the page's code blocks in that language."""
    return "\n".join(re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


def failed_commands(page: Path) -> Iterator[str]:
    """Each command that no longer works, with its output."""
    for example in re.split(r"(?m)^\$ ", blocks(page, "console"))[1:]:
        command, _, shown = example.partition("\n")
        ran = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
        is_refused = ran.returncode not in (0, 1, 3) and "error" not in shown
        if is_refused or not set(TOTALS.findall(shown)) <= set(TOTALS.findall(ran.stdout)):
            yield f"{page}: $ {command}\n{ran.stdout}{ran.stderr}"


class AnyOutput(doctest.OutputChecker):
    """Accepts any printed text, but not another value of one line that has no text in it."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        is_value = re.fullmatch(r"[][(), .\d]+\n|True\n|False\n", want)
        return not is_value or super().check_output(want, got, optionflags)


def main() -> int:
    """The number of examples that failed."""
    Path("target").mkdir(exist_ok=True)
    runner = doctest.DocTestRunner(AnyOutput(), optionflags=doctest.ELLIPSIS)
    failures: list[str] = []
    for page in [Path("README.md"), *sorted(Path("docs").glob("*.md"))]:
        failures += failed_commands(page)
        runner.run(doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, "", 0))
    print(*failures, f"{runner.tries} Python examples ran", sep="\n")
    return len(failures) + runner.failures


if __name__ == "__main__":
    sys.exit(bool(main()))
