"""Foundry's bonus fields hold arithmetic. A formula is parsed and walked, never run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction

MAX_FORMULA = 200
MAX_RESULT = 1000
_OPERATORS: dict[type, Callable[..., Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., Fraction | int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
    "min": min,
    "max": max,
}
_ARITHMETIC = re.compile(rf"(?:{'|'.join(_FUNCTIONS)}|[0-9.+\-*/(), ])+")


def evaluate(formula: str, look_up: Callable[[str], Fraction | None]) -> Fraction | None:
    """Return None for dice, for an `@reference` that `look_up` lacks, and for anything but plain arithmetic."""
    if len(formula) > MAX_FORMULA:
        return None
    unlabelled = " ".join(re.sub(r"\[[^\]]*\]", "", formula).split())
    text = re.sub(r"@(\w+(?:\.[\w-]+(?=\.)|\.\w+)*)", lambda found: f"({look_up(found[1])})", unlabelled)
    if not _ARITHMETIC.fullmatch(text):
        return None
    try:
        value = _walk(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ZeroDivisionError):
        return None
    return value if abs(value) <= MAX_RESULT else None


def _walk(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=int() | float() as value):
            return Fraction(str(value))
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_walk(operand))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_walk(left), _walk(right))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS:
            return Fraction(_FUNCTIONS[name](*map(_walk, arguments)))
    raise ValueError("not arithmetic")
