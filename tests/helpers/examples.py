"""The `console` blocks of a page, and a terminal to run them on.

A line that starts with `$ ` is a command, and the lines after it are its output. There `...` alone stands for any lines,
and within a line for any text.
"""

import os
import pty
import re
import subprocess
import termios
from pathlib import Path


def commands_of(page: Path) -> list[tuple[str, list[str]]]:
    steps = []
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            lines = step.rstrip("\n").split("\n")
            length = 1
            heredoc = re.search(r"<<\s*'?(\w+)", lines[0])
            while lines[length - 1] != heredoc[1] if heredoc else lines[length - 1].endswith(("\\", "|")):
                length += 1
            steps.append(("\n".join(lines[:length]), lines[length:]))
    return steps


def pattern_of(lines: list[str]) -> str:
    return "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n" for line in lines
    )


def run_on_terminal(script: str, folder: Path, programs: Path) -> str:
    ours, theirs = pty.openpty()
    mode = termios.tcgetattr(theirs)
    mode[1] &= ~termios.OPOST
    termios.tcsetattr(theirs, termios.TCSANOW, mode)
    environment = {
        **os.environ,
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "TERM": "dumb",
        "NO_COLOR": "1",
        "PAGER": "cat",
    }
    environment.pop("GITHUB_ACTIONS", None)
    with subprocess.Popen(
        ["bash", "-c", script], cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs
    ):
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return re.sub(r"\x1b\[[0-9;]*m", "", shown.decode())
