"""The README's examples run, in a folder that holds only its rule file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

README = (Path(__file__).parent.parent / "README.md").read_text(encoding="utf-8")


def blocks(language: str) -> list[str]:
    found: list[str] = re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("example", blocks("python"), ids=range(len(blocks("python"))))
def test_an_example_runs(example: str, tmp_path: Path) -> None:
    (tmp_path / "fording.rules").write_text(blocks("rules")[0], encoding="utf-8")
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    subprocess.run([sys.executable, "-X", "utf8", "-W", "error", "example.py"], cwd=tmp_path, check=True)
