"""Expressions as nodes with a tag, the same for every language. Their parts are their items."""

from dstlint.documents.nodes import Node

NAME = "name"  # its text is the name
GET = "get"  # a collection, and a key
CALL = "call"  # a function's name, and the arguments; an operator is a function
SPREAD = "spread"  # a list that stands for several arguments
IF = "if"  # a condition, and the two results
TEMPLATE = "template"  # the parts of a string
PAIRS = "pairs"  # keys and values by turns, for a mapping whose keys are computed
FOR = "for"  # one or two names, a collection, a condition, a value, and for a mapping its key
DYNAMIC = "dynamic"  # a block of Terraform that stands for one of its `content` for each item
INVOKE = "invoke"  # in a program: what is called, and the arguments; keywords are its fields
FUNCTION = "function"
UNKNOWN = "computed"  # a construct that is not understood
CONDITIONAL = "conditional"  # in a template: one of several values that a key is given


def term(tag: str, at: Node, *items: Node, text: str | None = None) -> Node:
    node = Node(at.source, at.start, at.end)
    node.tag, node.items, node.text = tag, items, text
    return node


def string(text: str, at: Node) -> Node:
    node = term("", at, text=text)
    node.is_string = True
    return node


def call(function: str, at: Node, *arguments: Node) -> Node:
    return term(CALL, at, string(function, at), *arguments)
