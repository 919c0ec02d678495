"""The examples of this package's README, and of the project's, run in a folder that holds only the page's rule file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]
READMES = {"package": PACKAGE / "README.md", "project": PACKAGE.parents[1] / "README.md"}


def blocks(readme: Path, language: str) -> list[str]:
    found: list[str] = re.findall(rf"```{language}\n(.*?)```", readme.read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("readme", READMES.values(), ids=READMES.keys())
def test_the_examples_run(readme: Path, tmp_path: Path) -> None:
    (tmp_path / "fording.rules").write_text(blocks(readme, "rules")[0], encoding="utf-8")
    for example in blocks(readme, "python"):
        (tmp_path / "example.py").write_text(example, encoding="utf-8")
        subprocess.run([sys.executable, "-X", "utf8", "-W", "error", "example.py"], cwd=tmp_path, check=True)
