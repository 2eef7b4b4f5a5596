"""Input past these limits is refused. docs/performance.md lists them."""

from dstlint.base.errors import Unreadable

FILE_BYTES = 32 * 2**20
HCL_BLOCK_CHARS = 1_000_000  # its syntax tree takes some 200 bytes a character
CODE_CHARS = 2_000_000
NESTING_DEPTH = 200
NODES_PER_FILE = 1_000_000
EXPRESSION_CHARS = 1_000
COMMENT_CHARS = 2_000
REFERENCE_STEPS = 200
EVALUATION_STEPS = 300_000  # for one template, or one resource under one chain of module calls
EVALUATION_DEPTH = 100
INSTANCES = 20_000  # of one job
WAYS = 2_000  # in which Ansible may come to one file
UNDECIDED_OUTCOMES = 32
HORIZON_DAYS = 50 * 366
LISTED_RUNS = 100_000
SURROUNDING_FILES = 50_000


def refuse_long_code(text: str) -> None:
    if len(text) > CODE_CHARS:
        raise Unreadable(f"it is longer than {CODE_CHARS:,} characters")
