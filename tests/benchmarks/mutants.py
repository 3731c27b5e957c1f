"""Mutate the Python model solution mechanically, and list the mutants that `grade` accepts."""

import ast
import difflib
import sys
import tempfile

from tests.helpers.commands import MODEL, grade, write_file

# Each operator or variable is replaced by every other one in its group.
OPERATOR_GROUPS = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv],
]
VARIABLE_GROUPS = [
    *(["x", "y", "cx", "cy"], ["dx", "dy"], ["n", "k", "t"], ["sum_x", "sum_y", "count"]),
    *(["labels", "previous"], ["points", "pairs", "centres"], ["distance", "least"]),
]


def iter_replacements(node):
    for group in OPERATOR_GROUPS:
        if type(node) in group:
            yield from (replacement() for replacement in group if replacement is not type(node))
    if isinstance(node, ast.Constant):
        if isinstance(node.value, int | float):
            yield from (ast.Constant(node.value + step) for step in (-1, 1))
        if node.value == ".6f":
            yield from map(ast.Constant, (".5f", ".7f", ".6g"))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        for group in VARIABLE_GROUPS:
            yield from (
                ast.Name(replacement)
                for replacement in group
                if node.id in group and replacement != node.id
            )
        if node.id == "inf":
            yield from map(ast.Constant, (10**4, 10**8, 4 * 10**8, 7 * 10**8))
        elif node.id in {"n", "k", "t", "i", "j", "label", "best", "iterations"}:
            yield from (ast.BinOp(node, op(), ast.Constant(1)) for op in (ast.Add, ast.Sub))
        elif node.id in {"points", "centres", "labels", "previous"}:
            yield from (
                ast.parse(f"({node.id} and {node.id}[{slice_text}])").body[0].value
                for slice_text in ("1:", ":-1")
            )
    if isinstance(node, ast.Compare):
        yield from map(ast.Constant, (True, False))
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If | ast.For | ast.Break):
        yield ast.Pass()
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=0)
    if isinstance(node, ast.Break):
        yield ast.Continue()


def iter_mutants(tree):
    """Yield the source of `tree` once for each replacement of a single node."""
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            if field in ("annotation", "returns"):
                continue
            for index, node in enumerate(value if isinstance(value, list) else [value]):
                for replacement in iter_replacements(node):
                    mutated_value = (
                        [*value[:index], replacement, *value[index + 1 :]]
                        if isinstance(value, list)
                        else replacement
                    )
                    setattr(parent, field, mutated_value)
                    yield ast.unparse(tree)
                    setattr(parent, field, value)


if __name__ == "__main__":
    original = ast.unparse(tree := ast.parse(MODEL.partition("\n")[2]))
    sources = list(dict.fromkeys(iter_mutants(tree)))
    with tempfile.TemporaryDirectory() as directory:
        for index, source in enumerate(sources):
            write_file(f"{directory}/{index}.py", source)
        results = grade(directory, "--time-limit", "1", *sys.argv[1:]).values()
    survivors = sorted(int(r["student"]) for r in results if r["verdict"] == "AC")
    for index in survivors:
        changes = difflib.ndiff(original.splitlines(), sources[index].splitlines())
        print(*(line[2:].strip() for line in changes if line[0] in "+-"), sep="   =>   ")
    print(f"{len(sources) - len(survivors)} of {len(sources)} mutants are killed")
