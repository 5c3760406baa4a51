"""Prints the definitions that Python's own parser finds in the files that a list names."""
import ast
import sys
import warnings

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SCOPES = (*FUNCTIONS, ast.ClassDef)


def statements(scope):
    """The statements of a scope in order, without those of the scopes inside it."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, (*SCOPES, ast.expr)):
            yield from statements(node)


def targets(node):
    """What an assignment assigns to."""
    whole = node.targets if isinstance(node, ast.Assign) else []
    if isinstance(node, ast.AnnAssign):
        whole = [node.target]
    for target in whole:
        yield from target.elts if isinstance(target, ast.Tuple) else [target]


def definitions(scope):
    """Each definition in and below a scope, as its name and its statement."""
    own = []
    for node in statements(scope):
        if isinstance(node, SCOPES):
            own.append((node.name, node))
            yield from definitions(node)
        elif type(node).__name__ == "TypeAlias":
            own.append((node.name.id, node))
        elif not isinstance(scope, FUNCTIONS) or isinstance(getattr(node, "value", 0), ast.Lambda):
            own += [(one.id, node) for one in targets(node) if isinstance(one, ast.Name)]
    if isinstance(scope, ast.ClassDef):
        for constructor in [node for name, node in own if name == "__init__"]:
            for node in statements(constructor):
                for one in targets(node):
                    on_self = isinstance(one, ast.Attribute) and getattr(one.value, "id", 0) == "self"
                    if on_self and one.attr not in dict(own):
                        own.append((one.attr, node))
    yield from own


warnings.simplefilter("ignore")
sys.stdout.reconfigure(encoding="utf-8")
with open(sys.argv[1], encoding="utf-8") as listed:
    for path in listed.read().splitlines():
        try:
            with open(path, "rb") as file:
                tree = ast.parse(file.read())
        except (SyntaxError, ValueError, OSError):
            print(path)
            continue
        for name, node in definitions(tree):
            first = min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])
            print(path, name, type(node).__name__, first, node.end_lineno, sep="\t")
