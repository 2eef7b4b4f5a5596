"""A file with edits applied in memory, and its unified diff."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from dstlint.base.source import LINE, Source
from dstlint.fixing.edits import Edit, LeftAlone

_CONTEXT_LINES = 3


class Draft(NamedTuple):
    source: Source
    data: bytes  # as it is on the disk
    chunks: list[str]  # what each original line has become

    @staticmethod
    def of(path: str, data: bytes, label: str) -> "Draft":
        source = Source(path, data, label)
        draft = Draft(source, data, LINE.findall(source.text))
        if draft.encoded != data:
            raise LeftAlone("the file would not keep its bytes; save it as UTF-8 first")
        return draft

    @property
    def encoded(self) -> bytes:
        return "".join(self.chunks).encode(self.source.encoding)

    def with_edits(self, edits: Iterable[Edit]) -> "Draft":
        chunks = list(self.chunks)
        starts = [0, *accumulate(map(len, chunks[:-1]))]
        by_chunk: dict[int, list[tuple[int, int, str]]] = {}
        for start, end, text in sorted({(span.start, span.end, text) for span, text in edits}):
            index = bisect_right(starts, start) - 1
            by_chunk.setdefault(index, []).append(
                (start - starts[index], end - starts[index], text)
            )
        for index, splices in by_chunk.items():
            pieces, position = [], 0
            for start, end, text in splices:
                pieces += [chunks[index][position:start], text]
                position = end
            chunks[index] = "".join(pieces) + chunks[index][position:]
        return self._replace(chunks=chunks)

    def hunks(self) -> Iterator[str]:
        """Written directly, because difflib takes quadratic time on files of similar jobs."""
        mark = "\ufeff" * (self.source.encoding == "utf-8-sig")
        old, new = LINE.findall(mark + self.source.text), [mark + self.chunks[0], *self.chunks[1:]]
        ranges: list[list[int]] = []
        for index in (n for n, line in enumerate(old) if line != new[n]):
            if not ranges or index - _CONTEXT_LINES > ranges[-1][1]:
                ranges.append([max(index - _CONTEXT_LINES, 0), 0])
            ranges[-1][1] = min(index + _CONTEXT_LINES + 1, len(old))
        growth = 0
        for start, end in ranges:
            body = [line for n in range(start, end) for line in _compared(old[n], new[n])]
            length = sum(line[0] != "-" for line in body)
            yield f"@@ -{start + 1},{end - start} +{start + 1 + growth},{length} @@\n"
            yield from (
                line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
                for line in body
            )
            growth += length - (end - start)


def _compared(old: str, new: str) -> list[str]:
    lines = LINE.findall(new)
    if old not in lines:
        return [f"-{old}", *(f"+{line}" for line in lines)]
    kept = lines.index(old)
    return [("+" if index != kept else " ") + line for index, line in enumerate(lines)]
