"""Shortening a program's source for human readers, without changing its behaviour."""

import ast
from collections import Counter

MAX_INLINED_LENGTH = 40  # characters; a longer expression reads worse than the call


def simplify_source(source: str, class_name: str) -> list[ast.stmt]:
    """Return the statements of `source` without annotations, with trivial methods inlined."""
    tree = AnnotationRemover().visit(ast.parse(source))
    (class_node,) = (node for node in tree.body if getattr(node, "name", "") == class_name)
    uses = count_uses(tree)
    methods = [node for node in class_node.body if is_trivial(node) and uses[node.name] == 1]
    inliner = MethodInliner({method.name: method for method in methods})
    inliner.visit(class_node)
    class_node.body = [node for node in class_node.body if node not in inliner.inlined]
    uses = count_uses(tree)
    return [node for node in tree.body if is_needed(node, uses)]


def count_uses(tree: ast.AST) -> Counter[str]:
    """Count the occurrences of each name and attribute, other than in `def` and `import`."""
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    attributes = [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    return Counter(names + attributes)


def is_trivial(method: ast.stmt) -> bool:
    match method:
        case ast.FunctionDef(body=[ast.Return(value=ast.expr() as value)]):
            return len(ast.unparse(value)) <= MAX_INLINED_LENGTH
    return False


def is_needed(statement: ast.stmt, uses: Counter[str]) -> bool:
    """Return False for a docstring, and for an unused import or assignment."""
    match statement:
        case ast.ImportFrom(names=[ast.alias(name=name, asname=None)]):
            return uses[name] > 0
        case ast.Assign(targets=[ast.Name(id=name)]):
            return uses[name] > 1
        case ast.Expr(value=ast.Constant()):
            return False
    return True


class AnnotationRemover(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.Assign([node.target], node.value, lineno=node.lineno)


class MethodInliner(ast.NodeTransformer):
    """Replaces `self.method(a, b)` with the method's expression, if all arguments are names."""

    def __init__(self, methods: dict[str, ast.FunctionDef]) -> None:
        self.methods = methods
        self.inlined: list[ast.stmt] = []

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Attribute(ast.Name("self"), name), arguments, keywords=[]):
                names = [argument.id for argument in arguments if isinstance(argument, ast.Name)]
                if name in self.methods and len(names) == len(arguments):
                    return self.inline_method(self.methods[name], ["self", *names])
        return node

    def visit_If(self, node: ast.If) -> ast.AST | None:
        self.generic_visit(node)
        return None if ast.unparse(node.test) == "False" and not node.orelse else node

    def inline_method(self, method: ast.FunctionDef, names: list[str]) -> ast.AST:
        self.inlined.append(method)
        substitutions = dict(zip((parameter.arg for parameter in method.args.args), names))
        (expression,) = ast.iter_child_nodes(method.body[0])
        for node in ast.walk(expression):
            if isinstance(node, ast.Name):
                node.id = substitutions.get(node.id, node.id)
        return expression
