"""The tasks of a file, and their arguments."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents.nodes import Node, Trail
from dstlint.documents.parsers import objects_in

_TAG = r"\{\{(?:[^{}]|\{[^{}]*+\})*+\}\}"

_INLINE_ARGUMENT = lazy.regex(rf"""\b(\w++)=(?:"([^"]*)"|'([^']*)'|((?:{_TAG}|\S)*+))""")
_HOLDING_TASKS = frozenset(
    {"pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always"}
)
_HOLDING_ROLES = ("roles", "dependencies")
ROLE_ENTRY = "role entry"  # stands for a module, where a list names the role


def tasks_in(source: Source, *modules: str) -> Iterator[Trail]:
    """The trail to each task that has one of these modules or keywords."""
    index = source.parsed(_by_module)
    return (trail for module in modules for trail in index.get(module, ()))


def _by_module(source: Source) -> dict[str, list[Trail]]:
    found = defaultdict(list)
    pending: list[Trail] = [(root,) for root in objects_in(source)]
    seen: set[int] = set()  # aliases can multiply without end
    for trail in pending:
        node = trail[-1]
        if id(children := node.items or node.fields) in seen:
            continue
        seen.add(id(children))
        pending += ((*trail, item) for item in node.items)
        for key, field in node.fields.items():
            found[key.rpartition(".")[2]].append(trail)
            if key in _HOLDING_TASKS:
                pending.append((*trail, field))
            elif key in _HOLDING_ROLES:
                found[ROLE_ENTRY] += ((*trail, field, entry) for entry in field.items)
    return found


def module_of(task: Node, *names: str) -> Node | None:
    """With or without its collection."""
    return next(
        (node for key, node in task.fields.items() if key.rpartition(".")[2] in names), None
    )


def arguments_of(task: Node, module: Node) -> Mapping[str, Node]:
    inline = assignments_in(module.span) if module.text else {}
    return {
        **module.fields,
        **inline,
        **(task.fields["args"].fields if "args" in task.fields else {}),
    }


def argument_of(task: Node, key: str, *modules: str) -> Node | None:
    """If the task has one of these modules."""
    module = module_of(task, *modules)
    return arguments_of(task, module).get(key) if module else None


def assignments_in(span: Span) -> dict[str, Node]:
    """As in `hour=2 name="a b"`."""
    found = {}
    for match in _INLINE_ARGUMENT.finditer(span.source.text, span.start, span.end):
        node = found[match[1]] = Node(span.source, *match.span(match.lastindex or 0))
        node.text, node.is_string = node.span.text, True
    return found


def file_of(task: Node, module: Node) -> Node | None:
    """That an include names."""
    return arguments_of(task, module).get("file") or (module if module.text else None)


def pattern_of(name: str) -> str:
    """For the files that a template may name."""
    return re.sub(_TAG, "*", name[: limits.COMMENT_CHARS])


def role_in(entry: Node) -> str:
    """As an entry of a list, or a task, names it."""
    return option_of(entry, "name") or entry.text or entry.text_at("role|name")


def option_of(entry: Node, key: str) -> str:
    """Of a task that includes a role."""
    option = argument_of(entry, key, "include_role", "import_role")
    return (option.text or "") if option else ""


def is_listed(entry: Node) -> bool:
    """As opposed to a task that includes the role. Its other keys are the role's parameters."""
    return entry.parent is not None and entry.parent.key in _HOLDING_ROLES


def is_dynamic(task: Node) -> bool:
    """Such an include is decided in its own scope, and its variables outrank all others."""
    return module_of(task, "include_tasks", "include_role") is not None


def loop_of(task: Node) -> Node | None:
    return next((v for k, v in task.fields.items() if k == "loop" or k.startswith("with_")), None)


def loop_variable(task: Node) -> str:
    return task.text_at("loop_control.loop_var") or "item"
