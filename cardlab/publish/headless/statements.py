"""A notebook's code as a list of statements, each with the names that it binds, reads and may change."""

import ast
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

# These magics only time or quieten the code that they are given, so a browser can run that code without them.
_WRAPPERS = re.compile(r"\A%%(time|capture)\b.*|^%time +(?![-\s])", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(eq=False)
class Statement:
    """One that stands at the left margin of a cell, with all that is inside it."""

    cell: int
    node: ast.stmt

    @cached_property
    def source(self) -> str:
        return ast.unparse(self.node)

    @cached_property
    def _table(self) -> symtable.SymbolTable:
        try:
            return symtable.symtable(self.source, "cell", "exec")
        except SyntaxError:  # as for an `await`, which a kernel allows outside a function
            return symtable.symtable("", "cell", "exec")

    @cached_property
    def binds(self) -> set[str]:
        return {name.get_name() for name in self._table.get_symbols() if name.is_assigned() or name.is_imported()}

    @cached_property
    def replaces(self) -> bool:
        """Whether what its names meant before is certainly gone, once it has run."""
        if isinstance(self.node, ast.Import):
            return "." not in self.node.names[0].name or bool(self.node.names[0].asname)
        is_assignment = isinstance(self.node, ast.Assign | ast.AnnAssign) and self.node.value is not None
        return is_assignment or isinstance(self.node, (ast.ImportFrom, *_DEFINITIONS))

    @cached_property
    def reads(self) -> set[str]:
        """The names that it reads as it runs."""
        own = {name.get_name() for name in self._table.get_symbols() if name.is_referenced()}
        own |= self.binds if isinstance(self.node, ast.AugAssign | ast.Delete) else set()
        return own | (_globals_inside(self._table) - self.reads_later)

    @cached_property
    def reads_later(self) -> set[str]:
        """The names that its functions read, whenever they are called."""
        return _globals_inside(self._table) if self.has_functions else set()

    @cached_property
    def has_functions(self) -> bool:
        return any(isinstance(node, (ast.Lambda, *_DEFINITIONS)) for node in ast.walk(self.node))

    @cached_property
    def changes(self) -> set[str]:
        """The names whose values it looks likely to change, as `game.play("draw")` and `shuffle(deck)` do."""
        names = set(self.acts_on)
        for node in _outside_definitions(self.node):
            match node:
                case ast.Call(ast.Attribute() as part) | (ast.Attribute(ctx=ast.Store() | ast.Del()) as part):
                    names.add(_root(part))
                case ast.Subscript(inner, _, ast.Store() | ast.Del()):
                    names.add(_root(inner))
                case ast.Expr(ast.Call(function, arguments)) if _root(function) not in ("print", "display"):
                    names.update(name.id for name in arguments if isinstance(name, ast.Name))
        return names

    @cached_property
    def acts_on(self) -> set[str]:
        """The names that it uses for an effect, as `lesson("odds")` and `@register_game` do."""
        match self.node:
            case ast.Expr(ast.Call() as call):
                return {_root(call)}
            case ast.Assign(targets):
                return {_root(target) for target in targets if isinstance(target, ast.Attribute | ast.Subscript)}
            case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
                return set(map(_root, decorators))
        return set()

    @property
    def package(self) -> str:
        """What it imports, if it is an import."""
        return next(_packages(self.node), "")

    @cached_property
    def packages(self) -> list[str]:
        """What it imports anywhere inside it."""
        return [package for node in ast.walk(self.node) for package in _packages(node)]

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, _DEFINITIONS)

    @property
    def is_inert(self) -> bool:
        """Whether it does nothing but bind a name, and so matters only to a statement that reads it."""
        return bool(self.package) or (isinstance(self.node, ast.FunctionDef) and not self.acts_on)

    @property
    def displayed(self) -> ast.expr | None:
        """The `x` of `display(x)`."""
        match self.node:
            case ast.Expr(ast.Call(ast.Name("display") | ast.Attribute(attr="display"), [shown], [])):
                return shown
        return None


def statements_in(cell: int, source: str) -> list[Statement]:
    """A magic becomes the call of `get_ipython()` that a kernel makes of it. Code that is not Python gives nothing."""
    try:
        body = ast.parse(source).body
    except SyntaxError, ValueError:
        from IPython.core.inputtransformer2 import TransformerManager

        try:
            body = ast.parse(TransformerManager().transform_cell(_WRAPPERS.sub(_unwrapped, source))).body  # type: ignore[no-untyped-call]
        except SyntaxError, ValueError:
            return []
    return [Statement(cell, part) for node in body for part in _split(node)]


def _unwrapped(magic: re.Match[str]) -> str:
    return "pass" if magic[1] else ""  # so that the lines keep their numbers


def _split(node: ast.stmt) -> list[ast.stmt]:
    """`import math, pandas` is two statements, of which a browser can run one."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    return [node]


def _packages(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (name.name.partition(".")[0] for name in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module.partition(".")[0]


def _root(node: ast.expr) -> str:
    """The `game` of `game.hands[0].sort()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _outside_definitions(node: ast.AST) -> Iterator[ast.AST]:
    if not isinstance(node, (ast.Lambda, *_DEFINITIONS)):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _outside_definitions(child)


def _globals_inside(table: symtable.SymbolTable) -> set[str]:
    names: set[str] = set()
    for inner in table.get_children():
        names |= {name.get_name() for name in inner.get_symbols() if name.is_global()} | _globals_inside(inner)
    return names
