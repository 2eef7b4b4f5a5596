"""The inputs that a local module plainly hands on as a resource's schedule.

They are listed through that resource, so their call need not be searched for them as well. And a
call that leaves such an input null need not be evaluated.
"""

from collections.abc import Iterator
from contextlib import suppress

from dstlint.base import lazy, limits
from dstlint.base.paths import folder_of
from dstlint.base.source import Source
from dstlint.documents import terms
from dstlint.documents.hcl_tree import HclFile
from dstlint.documents.nodes import Node, Trail
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import is_null
from dstlint.readers.platforms.terraform import deployments, module
from dstlint.readers.platforms.terraform.deployments import Chain
from dstlint.readers.platforms.terraform.layouts import RESOURCES

_HANDS_ON = lazy.regex(r"(?:schedule|cron|recurrence)\w*[ \t]*=[ \t]*var\.")


def passed_on_by(context: Context, call: Node, depth: int = 0) -> set[str]:
    written = call.text_at("source")
    is_local = written.startswith(("./", "../")) and depth < limits.EVALUATION_DEPTH // 10
    folder = context.locate(folder_of(call.source.path), written) if is_local else None
    return set() if folder is None else context.derived(_passed_on, folder, depth + 1)


def stays_null(context: Context, chain: Chain, heading: module.Heading, resource: Node) -> bool:
    """Whether the resource's schedule is an input that the chain's last call does not give."""
    keys = _scheduling_keys(context, heading, resource, 0) if heading[0] == "resource" else ()
    name = next((_variable_at(resource, key) for key in keys), "")
    if not (name and chain.calls):
        return False
    *_, caller, own = (chain.files, *(call.files for call in chain.calls))
    if module.may_set(context, caller, chain.calls[-1].heading, name):
        return False
    with suppress(Unresolved):
        variable = context.derived(module.block_of, own, ("variable", name))
        default = variable and variable.fields.get("default")
        return default is not None and is_null(default)
    return False


def _passed_on(context: Context, folder: str, depth: int) -> set[str]:
    files = context.derived(module.code_files, folder)
    if deployments.has_state(context, files) or not all(map(_is_plain, files)):
        return set()
    checked = set(context.files_under(folder)).intersection(files)  # and not ignored or excluded
    return {
        _variable_at(body, key)
        for source in filter(None, map(context.source, checked))
        for heading, (*_, body) in _likely_blocks(source)
        for key in _scheduling_keys(context, heading, body, depth)
    }


def _likely_blocks(source: Source) -> Iterator[tuple[module.Heading, Trail]]:
    for block in source.parsed(HclFile).blocks if _HANDS_ON.search(source.text) else ():
        if _HANDS_ON.search(source.text, block.start, block.end):
            with suppress(Unresolved):
                for root in module.statements(source, block):
                    yield from module.blocks_in(root)


def _is_plain(path: str) -> bool:
    return not (module.is_override(path) or path.endswith(".json"))


def _scheduling_keys(context: Context, heading: module.Heading, body: Node, depth: int) -> set[str]:
    if heading[0] == "module":
        return passed_on_by(context, body, depth)
    layout = RESOURCES.get(heading[1]) if heading[0] == "resource" else None
    return {layout.expression} if layout and not layout.job else set()


def _variable_at(body: Node, key: str) -> str:
    value = body.fields.get(key)
    owner, name = value.items if value and value.tag == terms.GET else (body, body)
    is_variable = owner.tag == terms.NAME and owner.text == "var" and not name.tag
    return (name.text or "") if is_variable else ""
