"""Writes the view's scene.ts from the types in core/scene/. `make bundle` runs it, and a test checks that it has."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = ROOT / "widgets/cardlab_widgets/core/scene"
TARGET = ROOT / "widgets/frontend/src/scene.ts"
_HEADING = (
    "// Written by tools/scene_types.py from cardlab_widgets/core/scene/, which explains each field. Do not edit."
)
# A scene's Text has been put into words by the time that the view sees it.
_NAMES = {"str": "string", "Text": "string", "int": "number", "float": "number", "bool": "boolean", "Any": "unknown"}


def _type(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return _NAMES.get(name, name)
        case ast.Constant(None):
            return "null"
        case ast.Constant(str(literal)):
            return f'"{literal}"'
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{_type(left)} | {_type(right)}"
        case ast.Subscript(ast.Name(generic), inner):
            parts = [_type(part) for part in (inner.elts if isinstance(inner, ast.Tuple) else [inner])]
            listed = ", ".join(parts)
            forms = {"list": f"Array<{listed}>", "tuple": f"[{listed}]", "dict": f"Record<{listed}>"}
            return " | ".join(parts) if generic in ("Literal", "NotRequired") else forms[generic]
    raise ValueError(f"No TypeScript is known for {ast.unparse(node)}.")


def _interface(shape: ast.ClassDef) -> str:
    base, all_optional = ast.unparse(shape.bases[0]), "total=False" in map(ast.unparse, shape.keywords)
    lines = [f"export interface {shape.name}{'' if base == 'TypedDict' else f' extends {base}'} {{"]
    for field in shape.body:
        if isinstance(field, ast.AnnAssign):
            optional = all_optional or ast.unparse(field.annotation).startswith("NotRequired")
            lines.append(f"  {ast.unparse(field.target)}{'?' * optional}: {_type(field.annotation)};")
    return "\n".join([*lines, "}"])


def typescript(python: str) -> str:
    """The module's type aliases and TypedDicts, in TypeScript."""
    parts = [_HEADING]
    for node in ast.parse(python).body:
        match node:
            case ast.Assign([ast.Name(name)], value):
                parts.append(f"export type {name} = {_type(value)};")
            case ast.ClassDef(bases=[_]):
                parts.append(_interface(node))
    return "\n\n".join(parts) + "\n"


def view_types() -> str:
    return typescript("".join(path.read_text("utf-8") for path in sorted(SOURCES.glob("*.py"))))


if __name__ == "__main__":
    TARGET.write_text(view_types(), "utf-8", newline="\n")
