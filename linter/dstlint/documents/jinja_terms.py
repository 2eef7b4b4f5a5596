"""A string with Jinja in it, as a term. Jinja's parser reads it, and nothing is rendered."""

from functools import cache

import jinja2
from jinja2 import nodes as jinja

from dstlint.base import limits
from dstlint.documents import terms
from dstlint.documents.nodes import Node

LITERAL = "literal"  # a function: the parser does not say where a constant stands
_SIGNS = {"eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">="}


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(trim_blocks=True)  # as Ansible has it


def template(text: str, at: Node) -> Node:
    if len(text) > limits.COMMENT_CHARS:
        return terms.term(terms.UNKNOWN, at)
    try:
        return _joined(_environment().parse(text).body, at)
    except (jinja2.TemplateSyntaxError, RecursionError, ValueError):
        return terms.term(terms.UNKNOWN, at)


def _joined(parts: list[jinja.Node] | list[jinja.Expr], at: Node) -> Node:
    return terms.term(terms.TEMPLATE, at, *(_lowered(part, at) for part in parts))


def _constant(value: object, at: Node) -> Node:
    text = None if value is None else str(value)
    node = terms.string(value, at) if isinstance(value, str) else terms.term("", at, text=text)
    return terms.call(LITERAL, at, node)


def _lowered(node: jinja.Node, at: Node) -> Node:
    def call(name: str, *arguments: jinja.Node) -> Node:
        return terms.call(name, at, *(_lowered(argument, at) for argument in arguments))

    match node:
        case jinja.Output(nodes=parts) | jinja.Concat(nodes=parts):
            return _joined(parts, at)
        case jinja.TemplateData(data=value) | jinja.Const(value=value):
            return _constant(value, at)
        case jinja.Name():
            return terms.term(terms.NAME, at, text=node.name)
        case jinja.Getattr():
            return terms.term(terms.GET, at, _lowered(node.node, at), _constant(node.attr, at))
        case jinja.Getitem():
            return terms.term(terms.GET, at, _lowered(node.node, at), _lowered(node.arg, at))
        case jinja.List() | jinja.Tuple():
            return call("[]", *node.items)
        case jinja.Dict():
            parts = [part for pair in node.items for part in (pair.key, pair.value)]
            return terms.term(terms.PAIRS, at, *(_lowered(part, at) for part in parts))
        case jinja.CondExpr():
            parts = [node.test, node.expr1, node.expr2 or jinja.Const("")]
            return terms.term(terms.IF, at, *(_lowered(part, at) for part in parts))
        case jinja.If():
            otherwise = _joined(node.else_, at)
            for branch in reversed((node, *node.elif_)):
                test, body = _lowered(branch.test, at), _joined(branch.body, at)
                otherwise = terms.term(terms.IF, at, test, body, otherwise)
            return otherwise
        case jinja.BinExpr():
            return call(node.operator, node.left, node.right)
        case jinja.UnaryExpr():
            return call(node.operator.replace("not", "!"), node.node)
        case jinja.Compare(ops=[operand]):
            return call(_SIGNS.get(operand.op, operand.op), node.expr, operand.expr)
        case jinja.Filter(node=jinja.Expr() as subject) | jinja.Test(node=subject):
            name = "is " * isinstance(node, jinja.Test) + node.name.rpartition(".")[2]
            return call(name, subject, *node.args, *(pair.value for pair in node.kwargs))
        case jinja.Call(node=jinja.Getattr() as method, kwargs=[]):
            return call(method.attr, method.node, *node.args)
        case jinja.Call(node=jinja.Name() as function, kwargs=[]):
            return call(function.name, *node.args)
    return terms.term(terms.UNKNOWN, at)
