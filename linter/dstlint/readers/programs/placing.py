"""The extent of a job in a program, and the comments that belong to it."""

from itertools import islice

from dstlint.base.source import Span
from dstlint.documents import comments
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.model.schedule import Placement, Value


def surroundings(file: CodeFile, job: Node, when: Value) -> tuple[Placement, tuple[str, ...]]:
    source = file.source
    # In a table, the job is the entry; elsewhere it is the statement.
    holder = job
    while (
        holder.parent
        and not (holder.parent.items and not holder.parent.tag)
        and not _is_table(holder.parent)
    ):
        holder = holder.parent
    around = file.around(job)
    whole = (
        holder.entry if holder.parent else Span(source, around[-1].start_byte, around[-1].end_byte)
    )
    inner = file.around(Node(*when.span)) if when.span.source is source else []
    starts = sorted({s.start_byte for s in (*around, *inner)})
    above = {start: comments.above(source, start) for start in starts}
    own = [span for start, span in above.items() if span and start >= whole.start]
    own += filter(None, [above[inner[0].start_byte]] if inner else [])
    own += filter(
        None, (comments.after(s.source, s.end) for s in (whole, when.span, *when.origins[:1]))
    )
    own += filter(
        None, (comments.above(s.source, s.source.line(s.line).start) for s in when.origins[:1])
    )
    spans = tuple(dict.fromkeys((*filter(None, above.values()), *own)))
    is_continued = source.line(max(whole.line - 1, 1)).text.endswith("\\")
    placement = Placement(None if is_continued else whole, whole, spans)
    return placement, tuple(filter(None, map(comments.prose, dict.fromkeys(own))))


def _is_table(node: Node) -> bool:
    return (
        not node.tag
        and len(node.fields) > 0
        and all(f.fields for f in islice(node.fields.values(), 9))
    )
