"""Runs the commands in the manual's `sh` blocks through a shell, with less effort than they ask for.

Each page is followed in a git repository of its own, which holds the page's `rules` blocks and one edited rule file.

Usage: shell_examples.py QIGEN
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# A command that has one of these is left out.
LEFT_OUT = re.compile(
    r"""
      cargo\ (build|install|test) | rustup | npm | ^cd\ editors | scripts/  # It builds, as CI and the scripts do.
    | qigen\ perft\ gentle                                                  # It needs such a build.
    | qigen\ serve                                                          # It never ends.
    | ^xboard | ^code | --against | speed\.py                               # It needs a screen, or a peer's engine.
    """,
    re.VERBOSE,
)
# Fewer than this would mean that the blocks are no longer found.
FEWEST_COMMANDS = 9
# Each of the manual's eight shards then has a game to play.
SMALL_PLAYTEST = "--games 16 --nodes 20"
# What Slurm tells a task of an array.
SLURM = {"SLURM_ARRAY_TASK_ID": "1", "SLURM_CPUS_PER_TASK": "2"}


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(page: Path) -> Iterator[str]:
    """The page's commands that can run here, each on one line and without its comment."""
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            command = re.sub(r"(^|\s)#.*", "", line)
            if command and not LEFT_OUT.search(command):
                yield command


def made_quick(command: str) -> str:
    """The command with a small playtest, and with the qigen under test in place of a new build."""
    folder_option = f"qigen --rules {shlex.quote(str(ROOT))}/\\1"
    command = re.sub(r"QIGEN_VARIANTS=(\S+) cargo run --release --", folder_option, command)
    command = command.replace("cargo run --release --", "qigen")
    command = re.sub(r"--(games|nodes) \d+", "", command)
    return command.replace(" playtest ", f" playtest {SMALL_PLAYTEST} ")


def prepare(folder: Path, page: Path) -> None:
    for rules in blocks(page, "rules"):
        header = re.search(r"^variant (\S+)", rules, re.MULTILINE)
        assert header, f"{page.name} has rules without a name"
        (folder / f"{header[1]}.rules").write_text(rules, encoding="utf-8")
    # `git difftool` needs a change to show.
    edited = folder / "edited.rules"
    edited.write_text("variant edited extends chess\n")
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    subprocess.run(["git", "add", "."], cwd=folder, check=True)
    edited.write_text("variant edited extends chess\nremove en-passant\n")


def run(command: str, folder: Path, qigen: Path) -> None:
    # A playtest would otherwise resume the shard that an earlier example finished, and play no game.
    for shard in folder.glob("part-*.jsonl"):
        shard.unlink()
    environment = {**os.environ, **SLURM, "PATH": f"{qigen.parent}{os.pathsep}{os.environ['PATH']}"}
    shell = ["sh", "-c", made_quick(command)]
    done = subprocess.run(shell, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    printed = done.stdout + done.stderr
    # `qigen diff` exits with 1 when it finds a difference.
    expected_status = 1 if command.startswith("qigen diff") else 0
    assert done.returncode == expected_status, f"{command}\nexits with {done.returncode}\n{printed}"
    # `git difftool` hides the status of what it runs.
    assert printed and "error" not in done.stderr, f"{command}\nprints\n{printed}"


def main() -> None:
    qigen = Path(sys.argv[1]).resolve()
    count = 0
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder:
            prepare(Path(folder), page)
            for command in commands(page):
                run(command, Path(folder), qigen)
                count += 1
    assert count >= FEWEST_COMMANDS, f"only {count} commands were found"
    print(f"The manual's {count} shell commands run")


if __name__ == "__main__":
    main()
