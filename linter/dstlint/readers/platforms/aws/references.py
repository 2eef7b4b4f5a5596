"""The references of CloudFormation and the Serverless Framework."""

from collections.abc import Sequence

from dstlint.documents.nodes import Node
from dstlint.model.doubts import COMPUTED, TEMPLATED, Doubt, Why
from dstlint.readers.core.substitution import default_of, in_text, substituted
from dstlint.readers.core.values import Definition, Expand, Part, Unresolved


def cloudformation(template: Node) -> Expand:
    def section(name: str, *keys: str) -> Node | None:
        node = template.fields.get(name)
        for key in keys:
            node = node.fields.get(key) if node else None
        return node

    def parameter(name: str) -> Definition:
        holder = section("Parameters", name)
        if holder and "Parameter::Value" in holder.text_at("Type"):  # its default is only a name
            raise Unresolved(Doubt(Why.NO_VALUE, "parameter from the parameter store"))
        return default_of(holder, "Default")

    def expand(node: Node) -> Sequence[Part] | None:
        if node.tag:
            function, argument = node.tag.lstrip("!"), node
        elif len(node.fields) == 1:
            [(key, argument)] = node.fields.items()
            if key != "Ref" and not key.startswith("Fn::"):
                return None
            function = key.removeprefix("Fn::")
        else:
            return None
        first, *rest = argument.items or [argument]
        if function == "Ref":
            return [] if first.text == "AWS::NoValue" else [parameter(first.text or "")]
        if function == "Sub" and first.text:
            local = rest[0].fields if rest else {}
            return substituted(first.text, lambda name: local.get(name) or parameter(name))
        if (
            function == "Join"
            and rest
            and first.text is not None
            and not rest[0].tag
            and rest[0].items
        ):
            return [part for item in rest[0].items for part in (first.text, item)][1:]
        if function == "FindInMap" and not any(key.tag or key.fields for key in argument.items):
            value = section("Mappings", *(key.text or "" for key in argument.items))
            if value:
                return [Definition(value, value)]
        raise Unresolved(COMPUTED)

    return expand


def serverless(service: Node) -> Expand:
    def lookup(reference: str) -> Part:
        path = reference.partition(",")[0].strip()
        value = service.find(path[5:]) if path.startswith("self:") and path[5:] else None
        if value is None:
            raise Unresolved(TEMPLATED)
        return Definition(value, value)

    variables, intrinsics = in_text(lookup), cloudformation(service.find("resources") or service)
    return lambda node: variables(node) or intrinsics(node)
