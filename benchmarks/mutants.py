"""The small faults that `mutation.py` plants. Strings, and so regular expressions, are not mutated."""

import ast
import copy
from typing import NamedTuple

OPERATORS = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.BitOr: ast.BitAnd,
    ast.BitAnd: ast.BitOr,
}
NAMES = {"any": "all", "all": "any", "min": "max", "max": "min", "sorted": "list", "reversed": "list"}


class Mutant(NamedTuple):
    """`statement` is the module's own assignment that holds `old`, or None inside a function."""

    tree: ast.Module
    old: ast.AST
    new: ast.AST
    statement: ast.stmt | None

    def __str__(self):
        old, new = (ast.unparse(node).partition("\n")[0][:90] for node in (self.old, self.new))
        return f"{self.old.lineno}: {old}  ->  {new}"


def mutants(source):
    """Those in the bodies of functions and in a module's assignments. A default's value is out of reach."""
    tree = ast.parse(source)
    homes = {node: top for top in tree.body if isinstance(top, ast.Assign | ast.AnnAssign) for node in ast.walk(top)}
    for function in ast.walk(tree):
        for statement in function.body if isinstance(function, ast.FunctionDef) else ():
            homes |= dict.fromkeys(ast.walk(statement))
    return [Mutant(tree, old, new, homes[old]) for old in sites(tree) if old in homes for new in variants(old)]


def planted(mutant):
    """The code to run: the whole module, or the one assignment. This changes the tree, so do it in a fork."""

    class Replace(ast.NodeTransformer):
        def visit(self, node):
            return ast.copy_location(mutant.new, node) if node is mutant.old else self.generic_visit(node)

    tree = ast.Module([mutant.statement], []) if mutant.statement else mutant.tree
    return ast.fix_missing_locations(Replace().visit(tree))


def variants(node):
    """What may stand in the place of `node`."""
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                yield changed(node, ops=[*ops[:index], OPERATORS[type(op)](), *ops[index + 1 :]])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield changed(node, op=OPERATORS[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.If(test=test) | ast.IfExp(test=test):
            yield changed(node, test=ast.UnaryOp(ast.Not(), test))
        case ast.Constant(value=bool() | int() | float() as value):
            yield ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.Call(func=ast.Name(id=name)) if name in NAMES and not node.keywords:
            yield changed(node, func=ast.Name(NAMES[name], ast.Load()))
        case ast.Expr(value=ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.Raise() | ast.Continue() | ast.Break():
            yield ast.Pass()


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def sites(node):
    """Every node but those of annotations and decorators, which say nothing of behaviour."""
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns", "decorator_list"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from sites(child)
