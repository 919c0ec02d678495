"""Times the language server's answers in every bundled file, whole and half typed, and prints the slowest.

Each request comes straight after an edit, so that it finds nothing prepared. A time is the median of a few tries.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

VARIANTS = Path(__file__).resolve().parent.parent / "variants"
CAPABILITIES = {
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
    "workspace": {"inlayHint": {"refreshSupport": True}},
}
AT_A_WORD = ["completion", "hover", "definition", "documentHighlight", "references", "rename"]
ABOUT_THE_FILE = ["documentSymbol", "semanticTokens/full", "formatting", "codeAction", "inlayHint"]

Json = dict[str, Any]


class Editor:
    """One open document at a time, in a workspace of all the bundled files."""

    def __init__(self, qigen: Path) -> None:
        self.server = subprocess.Popen([qigen, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.count = 0
        self.uri = ""
        self.request("initialize", {"capabilities": CAPABILITIES, "rootUri": VARIANTS.as_uri()})

    def send(self, message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, is_wanted: Callable[[Json], bool]) -> None:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(length))
            # A rename may be refused. Any other error would be timed in place of an answer.
            assert message.get("error", {}).get("code") in (None, -32803), message
            if is_wanted(message):
                return

    def request(self, method: str, params: Json) -> None:
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        self.receive(lambda message: message.get("id") == self.count and "method" not in message)

    def open(self, path: Path) -> None:
        if self.uri:
            self.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": self.uri}}})
        self.uri = path.as_uri()
        document = {"uri": self.uri, "languageId": "qigen", "version": 0, "text": ""}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def time(self, answer: str, text: str, position: Json) -> float:
        """Milliseconds from an edit to the diagnostics, or to the answer to a request."""
        self.count += 1
        version = self.count
        change = {"textDocument": {"uri": self.uri, "version": version}, "contentChanges": [{"text": text}]}
        start = time.perf_counter()
        self.send({"method": "textDocument/didChange", "params": change})
        if answer == "diagnostics":
            self.receive(lambda message: message.get("params", {}).get("version") == version)
        else:
            self.request(f"textDocument/{answer}", parameters(self.uri, position))
        return 1000 * (time.perf_counter() - start)

    def close(self) -> None:
        self.request("shutdown", {})
        self.send({"method": "exit"})
        self.server.wait()


def parameters(uri: str, position: Json) -> Json:
    """What any of the requests needs. Each passes over the rest."""
    return {
        "textDocument": {"uri": uri},
        "position": position,
        "range": {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}},
        "context": {"includeDeclaration": True, "diagnostics": [], "triggerKind": 1},
        "options": {"tabSize": 2, "insertSpaces": True},
        "newName": "novel",
    }


def samples(text: str, words: int) -> Iterator[tuple[str, str, Json]]:
    """Each answer to time, with the text and the cursor. Every other text lacks the rest of the cursor's line."""
    lines = text.split("\n")
    places = [
        (number, word.end())
        for number, line in enumerate(lines)
        for word in re.finditer(r"[a-z][\w-]+", re.split('[#"]', line)[0])
    ]
    for index, (number, end) in enumerate(random.Random(0).sample(places, min(words, len(places)))):
        start = lines[number][:end]
        sample = "\n".join([*lines[:number], start, *lines[number + 1 :]]) if index % 2 else text
        position = {"line": number, "character": len(start.encode("utf-16-le")) // 2}
        for answer in ["diagnostics", *AT_A_WORD, *(ABOUT_THE_FILE if index < 2 else [])]:
            yield answer, sample, position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qigen", type=Path, help="a release build of the command")
    parser.add_argument("--words", type=int, default=6, help="how many places to try in each file")
    parser.add_argument("--tries", type=int, default=3)
    arguments = parser.parse_args()

    editor = Editor(arguments.qigen)
    times: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for path in sorted(VARIANTS.rglob("*.rules")):
        editor.open(path)
        for answer, text, position in samples(path.read_text(encoding="utf-8"), arguments.words):
            once = partial(editor.time, answer, text, position)
            median = statistics.median(once() for _ in range(arguments.tries))
            times[answer].append((median, f"{path.name}:{position['line'] + 1}"))
    editor.close()

    print("| Answer | Median, ms | Slowest, ms | Where |\n|---|---|---|---|")
    for answer, all_times in times.items():
        slowest, place = max(all_times)
        print(f"| {answer} | {statistics.median(each for each, _ in all_times):.1f} | {slowest:.1f} | {place} |")


if __name__ == "__main__":
    main()
