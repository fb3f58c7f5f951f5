// Run by bytecode.py, in a folder that holds Pyodide. It compiles the modules on its input to 0.pyc, 1.pyc and so on.
import { writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { loadPyodide } from "./pyodide.mjs";

// Without column numbers, bytecode is a quarter smaller. Tracebacks still give the line.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
const compile = python.runPython(`
import ast, marshal
from importlib.util import MAGIC_NUMBER

def bytecode(path, keeps_docstrings, source):
    tree = ast.parse(source.encode())
    for node in () if keeps_docstrings else ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body[0].value.value = "-"
        elif isinstance(node, ast.ClassDef) and "dataclass" in str(list(map(ast.unparse, node.decorator_list))):
            # With no docstring, or a blank one, it would spend a millisecond on making one.
            node.body.insert(0, ast.copy_location(ast.Expr(ast.copy_location(ast.Constant("-"), node)), node))
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(tree, path, "exec", dont_inherit=True))

bytecode
`);
for (const [number, job] of (await json(process.stdin)).entries()) {
  writeFileSync(`${number}.pyc`, compile(...job).toJs());
}
