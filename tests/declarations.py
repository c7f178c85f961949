"""What a compiled module's .pxd lacks, as the lines to write there.

Cython treats whatever is not declared as a Python object, which works and is many times slower.
"""

import ast
import re
from array import array

C_TYPES = {
    "int": "Py_ssize_t",
    "bool": "bint",
    "float": "double",
    "Word": "const unsigned char *",
    "IntArray": "int[::1]",
    "LongArray": "long long[::1]",
    "FloatArray": "double[::1]",
    "Place": "unsigned char *",
    **{name: name for name in ("str", "bytes", "bytearray", "list", "dict", "set")},
}
# Without one, each caller asks Python whether there was an error.
_ERROR_VALUES = {
    **dict.fromkeys(("int", "bint"), " except -1"),
    **dict.fromkeys(("Py_ssize_t", "double"), " except? -1"),
}
_NULLABLE = {"str", "bytes", "list", "dict"}
_ARRAYS = {"i": "int[::1]", "q": "long long[::1]", "d": "double[::1]"}
_CLOSURES = (ast.GeneratorExp, ast.Lambda, ast.Yield, ast.YieldFrom, ast.FunctionDef)
_FUNCTION = re.compile(r"cp?def (.*?)(\w+)\((.*)\)(.*)")


class Pxd:
    """The names that a .pxd declares, each as (class or None, name)."""

    def __init__(self, text):
        self.cimported, self.classes, self.variables = set(), set(), set()
        self.functions = {}  # the result, the arguments and the ending, as written
        owner = None
        for line in re.sub(r"\([^()]*\)", lambda m: " ".join(m[0].split()), text).splitlines():
            code = line.partition("#")[0].strip()
            owner = owner if line.startswith(" ") or not code else None
            if found := re.match(r"from \S+ cimport (.*)", code):
                self.cimported.update(re.findall(r"\w+", found[1]))
            elif found := re.match(r"cdef class (\w+)", code):
                self.classes.add(owner := found[1])
            elif found := _FUNCTION.match(code):
                arguments = [each.strip().removesuffix("=*") for each in found[3].split(",")]
                arguments = list(filter(None, arguments))
                self.functions[owner, found[2]] = found[1].strip(), arguments, found[4]
            elif code.startswith("cdef "):
                self.variables.update((owner, name) for name in re.findall(r"(\w+)(?:,|$)", code))

    def offers(self, name):
        return name in self.classes or (None, name) in self.functions


class Check:
    """Of one module. `values` are its globals; `shared` are those that other modules import."""

    def __init__(self, module, source, pxds, values, shared=()):
        self._tree, self._pxds, self._pxd = ast.parse(source), pxds, pxds[module]
        self._values, self._shared = values, shared
        self._homes = {name: home for home, pxd in pxds.items() for name in pxd.classes}

    def missing(self):
        for node in self._tree.body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("tablejob"):
                yield from self._imports(node)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                names = (each.id for each in _stored(node, ast.Name))
                yield from self._constants(name for name in names if name not in self._shared)
            elif isinstance(node, ast.FunctionDef):
                yield from self._function(node, None)
            elif isinstance(node, ast.ClassDef) and not node.bases and not node.decorator_list:
                yield from self._class(node)

    def _imports(self, node):
        names = [alias.name for alias in node.names]
        offered = filter(self._pxds.get(node.module, Pxd("")).offers, names)
        for name in (name for name in offered if name not in self._pxd.cimported):
            yield f"from {node.module} cimport {name}"
        yield from self._constants(names)

    def _constants(self, names):
        for name in names:
            kind = self._type_of_value(self._values.get(name))
            if kind and (None, name) not in self._pxd.variables:
                yield f"cdef {kind} {name}"

    def _class(self, node):
        if node.name not in self._pxd.classes:
            yield "@cython.final"
            yield f"cdef class {node.name}:"
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        lines = list(self._attributes(node, methods))
        lines += [line for method in methods for line in self._function(method, node.name)]
        if lines and node.name in self._pxd.classes:
            yield f"# in class {node.name}:"
        yield from (f"    {line}" for line in lines)

    def _attributes(self, node, methods):
        kinds = {}
        for method in methods:
            arguments = {each.arg: each.annotation for each in method.args.args}
            for step in ast.walk(method):
                if isinstance(step, ast.Assign | ast.AnnAssign):
                    for name, kind in self._assigned(step, arguments):
                        kinds[name] = kinds.get(name) or kind
        for name, kind in kinds.items():
            if (node.name, name) not in self._pxd.variables:
                line = f"cdef {'' if name[0] == '_' else 'readonly '}{kind or 'object'} {name}"
                yield line if kind else f"{line}  # or its C type, if it has one"

    def _assigned(self, step, arguments):
        targets = [t for t in _stored(step, ast.Attribute) if ast.unparse(t.value) == "self"]
        values = step.value.elts if isinstance(step.value, ast.Tuple) else []
        values = values if len(values) == len(targets) else [step.value] * len(targets)
        for target, value in zip(targets, values, strict=True):
            kind = self._type(getattr(step, "annotation", None))
            if isinstance(value, ast.Constant):
                kind = kind or self._type_of_value(value.value)
            elif isinstance(value, ast.Name):
                kind = kind or self._type(arguments.get(value.id))
            elif isinstance(value, ast.Call):
                kind = kind or self._type(value.func)
            yield target.attr, kind

    def _function(self, node, owner):
        if not _can_be_c(node):
            return
        arguments = [(self._type(each.annotation), each.arg) for each in node.args.args]
        result = self._type(node.returns)
        if ast.unparse(node.returns) == "None":
            returns = any(isinstance(each, ast.Return) for each in ast.walk(node))
            result = "void" if returns else "int"
        declared = self._pxd.functions.get((owner, node.name))
        if declared and _is_typed(declared, result, arguments):
            return
        required = len(arguments) - len(node.args.defaults)
        written = [_typed(*each) + "=*" * (n >= required) for n, each in enumerate(arguments)]
        ending = _ERROR_VALUES.get(result, "")
        line = f"cpdef {_typed(result, node.name)}({', '.join(written)}){ending}"
        yield f"{line}  # in place of the one there" if declared else line

    def _type(self, annotation):
        if annotation is None:
            return None
        written = ast.unparse(annotation).strip("'")
        name = re.sub(r"\[.*\]", "", written).removesuffix(" | None")
        if name in self._homes:
            return name
        return C_TYPES.get(name) if name in _NULLABLE or not written.endswith("None") else None

    def _type_of_value(self, value):
        name = type(value).__name__
        if isinstance(value, array):
            return _ARRAYS.get(value.typecode) if len(value) > 1 else None
        if name in ("bool", "float", "bytes") or (name == "int" and abs(value) < 2**63):
            return C_TYPES[name]
        return name if self._homes.get(name) == type(value).__module__ else None


def _stored(node, kind):
    return [n for n in ast.walk(node) if isinstance(n, kind) and isinstance(n.ctx, ast.Store)]


def _can_be_c(function):
    given = function.args
    is_special = function.decorator_list or function.name.startswith("__")
    inner = (node for node in ast.walk(function) if node is not function)
    has_closure = any(isinstance(node, _CLOSURES) for node in inner)
    return not (is_special or has_closure or given.vararg or given.kwarg or given.kwonlyargs)


def _is_typed(declared, result, arguments):
    """Any C type will do where the annotation calls for one."""
    declared_result, declared_arguments, ending = declared
    return (
        bool(declared_result or not result)
        and ("except" in ending or declared_result not in _ERROR_VALUES)
        and len(declared_arguments) == len(arguments)
        and all(
            written != name or not kind
            for written, (kind, name) in zip(declared_arguments, arguments, strict=True)
        )
    )


def _typed(kind, name):
    return f"{kind}{'' if kind.endswith('*') else ' '}{name}" if kind else name
