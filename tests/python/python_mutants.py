"""Every one-change mutant of the model solutions in Python, for the tests and a benchmark."""

import ast
import copy
from importlib.resources import files

import numpy as np

from annita import flip, tiles

COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
OPERATORS = (ast.Add, ast.Sub, ast.Mult)
BUILT_INS = {"min": "max", "sum": "any", "int": "bool"}


def model(exercise):
    return (files("annita.check._dodona") / exercise / "solution.py").read_text()


def _changes(node, variables):
    """What may stand in the node's place."""

    def changed(**fields):
        new = copy.copy(node)
        vars(new).update(fields)
        return new

    match node:
        case ast.Compare(ops=[op]):
            yield from (changed(ops=[other()]) for other in COMPARISONS if other is not type(op))
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(op=other()) for other in OPERATORS if other is not type(op))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in variables:
            yield from (changed(id=other) for other in sorted(variables - {name}))
        case ast.Name(id=name) if name in BUILT_INS:
            yield changed(id=BUILT_INS[name])
        case ast.Call(func=ast.Attribute(value=owner), args=[]):
            yield owner
        case ast.Call(func=ast.Name(id="range"), args=[end]):
            yield changed(args=[ast.Constant(1), end])
            yield changed(args=[ast.BinOp(end, ast.Sub(), ast.Constant(1))])
        case ast.Tuple(elts=parts, ctx=ast.Load()):
            yield changed(elts=parts[::-1])
        case ast.If() | ast.For() | ast.While():
            yield changed(body=[*node.body, ast.Break()])
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right, changed(left=node.right, right=node.left))
    if isinstance(node, ast.stmt):
        yield ast.Pass()


def mutants(exercise):
    tree, found = ast.parse(model(exercise)), {}
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        variables = stored | {argument.arg for argument in function.args.args}
        for node in nodes:
            for change in _changes(node, variables):
                found[ast.unparse(copy.deepcopy(tree, {id(node): change}))] = None
    return [text for text in found if text != ast.unparse(tree) and _compiles(text)]


def _compiles(text):
    try:
        return bool(compile(text, "mutant", "exec"))
    except SyntaxError:
        return False


def is_right(exercise, text, folder, count):
    """Whether it agrees with our solvers on `count` inputs that are not the suite's."""
    names, chance = {}, np.random.default_rng(1)
    exec(text, names)

    def agrees(seed):
        if exercise == "tiles":
            side = 8 * (2 + seed % 7)
            puzzle = tiles.cut(chance.integers(2, size=(side, side)), seed=seed)
            (folder / "further.txt").write_text(str(puzzle).rstrip())
            return names["corners"](str(folder / "further.txt")) == tiles.corners(puzzle)
        a, b = chance.choice([1, -1], size=(2, *chance.integers(1, 9, size=2)))
        functions = (flip.score, flip.volgende, flip.losOp)
        return all(repr(f(a, b)) == repr(names[f.__name__](a.copy(), b.copy())) for f in functions)

    return all(map(agrees, range(count)))
