"""Edits sent to `dstlint lsp`: how soon each is answered, and what the server then holds."""

import json
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Typing(NamedTuple):
    seconds: float  # the median
    early_megabytes: float  # after a tenth of the edits
    megabytes: float


def typing_in(command: Sequence[str], root: Path, file: Path, edits: int) -> Typing:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        requests, answers = server.stdin, server.stdout
        assert requests and answers

        def send(method: str, params: object, awaited: str = "", **more: int) -> float:
            started = time.perf_counter()
            body = json.dumps(
                {"jsonrpc": "2.0", "method": method, "params": params, **more}
            ).encode()
            requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            requests.flush()
            while awaited:
                headers = dict(line.split(b": ") for line in iter(answers.readline, b"\r\n"))
                if awaited.encode() in answers.read(int(headers[b"Content-Length"])):
                    break
            return time.perf_counter() - started

        send("initialize", {"capabilities": {}, "rootUri": root.as_uri()}, "capabilities", id=1)
        send("initialized", {})
        text, document = file.read_text(), {"uri": file.as_uri(), "version": 1}
        opened = {"textDocument": {**document, "languageId": "", "text": text}}
        send("textDocument/didOpen", opened, "publishDiagnostics")
        waits, sizes = [], []
        for number in range(edits):
            change = {"textDocument": document, "contentChanges": [{"text": f"# {number}\n{text}"}]}
            waits.append(send("textDocument/didChange", change, "publishDiagnostics"))
            sizes.append(_megabytes(server.pid) if number in (edits // 10, edits - 1) else 0)
        server.terminate()
    return Typing(statistics.median(waits), sizes[edits // 10], sizes[-1])


def _megabytes(process: int) -> float:
    return int(subprocess.check_output(("ps", "-o", "rss=", "-p", str(process)))) / 1024
