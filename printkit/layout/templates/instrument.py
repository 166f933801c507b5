"""Rewrites a parsed template to add step and size limits, and to number its boxes."""

import html
import re
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.visitor import NodeTransformer

from printkit.layout.templates.spans import SpanFinder

_AMPERSAND = re.compile(r"&(#?\w+;)?")
_INDENTATION = re.compile(r"[ \t]*\n[ \t\n]*")
_NODES_IN_A_STEP = 10


def _call(method: str, argument: nodes.Expr, line: int) -> nodes.Call:
    call = nodes.Call(nodes.EnvironmentAttribute(method), [argument], [], None, None)
    call.set_lineno(line)
    return call


def descendants(node: nodes.Node) -> list[nodes.Node]:
    """As `find_all` gives them, in another order and several times faster."""
    found = [node]
    for each in found:
        for name in each.fields:
            value = getattr(each, name)
            if type(value) is list:
                found += [item for item in value if isinstance(item, nodes.Node)]
            elif isinstance(value, nodes.Node):
                found.append(value)
    return found[1:]


def _step(node: nodes.Node) -> nodes.Call:
    cost = 1 + len(descendants(node)) // _NODES_IN_A_STEP
    return _call("step", nodes.Const(cost), node.lineno)


def _as_xml(match: re.Match[str]) -> str:
    """A lone & and HTML's named characters, which XML would refuse."""
    return "".join(f"&#{ord(char)};" for char in html.unescape(match[0]))


class Instrumenter(NodeTransformer):
    def __init__(self, spans: SpanFinder) -> None:
        self._spans = spans

    def visit_TemplateData(self, node: nodes.TemplateData) -> nodes.Node:
        numbered = self._spans.numbered(node.data, node.lineno)
        node.data = _INDENTATION.sub("\n", _AMPERSAND.sub(_as_xml, numbered))
        return node

    def _with_steps(
        self, node: nodes.Template | nodes.Macro | nodes.CallBlock | nodes.Block | nodes.For
    ) -> nodes.Node:
        step = nodes.ExprStmt(_step(node), lineno=node.lineno)
        self.generic_visit(node)
        node.body.insert(0, step)
        return node

    visit_Template = visit_Macro = visit_CallBlock = visit_Block = _with_steps

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self._with_steps(node)
        if isinstance(node.test, nodes.Expr):
            node.test = nodes.Or(_step(node.test), node.test, lineno=node.lineno)
        return node

    def _weighed(self, node: Any) -> nodes.Node:
        self.generic_visit(node)
        is_target = getattr(node, "ctx", "load") != "load"
        is_short_constant = len(items := getattr(node, "items", [None])) < _NODES_IN_A_STEP * 2 and all(
            isinstance(item, nodes.Const) and len(str(item.value)) < 100 for item in items
        )
        return node if is_target or is_short_constant else _call("weighed", node, node.lineno)

    visit_List = visit_Tuple = visit_Dict = _weighed

    def visit_Getitem(self, node: nodes.Getitem) -> nodes.Node:
        return self._weighed(node) if isinstance(node.arg, nodes.Slice) else self.generic_visit(node)

    def visit_Operand(self, node: nodes.Operand) -> nodes.Node:
        self.generic_visit(node)
        if not isinstance(node.expr, nodes.Const):
            node.expr = _call("weighed", node.expr, node.expr.lineno)
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return _call("strung", nodes.Tuple(node.nodes, "load"), node.lineno)


class Compiler(CodeGenerator):
    """Prints every value through `environment.printed`, and calls the budget directly."""

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if isinstance(node.node, nodes.EnvironmentAttribute):
            self.write(f"environment.{node.node.name}(")
            self.visit(node.args[0], frame)
            self.write(")")
        else:
            super().visit_Call(node, frame, forward_caller=forward_caller)

    def visit_Mul(self, node: nodes.BinExpr, frame: Frame) -> None:
        # A product with a decimal is a number or a mistake, and needs no budget.
        if any(
            isinstance(side, nodes.Const) and type(side.value) is float for side in (node.left, node.right)
        ):
            self.write("(")
            self.visit(node.left, frame)
            self.write(" * ")
            self.visit(node.right, frame)
            self.write(")")
        else:
            super().visit_Mul(node, frame)

    def _output_child_to_const(self, node: nodes.Expr, frame: Frame, finalize: Any) -> str:
        if not isinstance(node, nodes.TemplateData):
            raise nodes.Impossible
        return node.data

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.printed(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")
