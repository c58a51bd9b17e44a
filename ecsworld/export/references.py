"""Reads a plugin's source for the paths and the modules that it names, without running it."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field

HERE = "\1"
"""Starts a path that is built from __file__, and stands for that file."""
ANY = "\2"
"""Stands for a part that is known only when the game runs."""
GLOB = "\3"
"""Stands for the star in a call of glob."""
NEW_SUFFIX = "\4"
"""Comes between a path and the suffix that replaces its own."""
_ELSEWHERE = "\5"
_JOINING = ("Path", "PurePath", "join", "joinpath", "abspath", "realpath", "normpath", "fspath", "listdir", "scandir")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[-\d.]*[sdi]")


@dataclass(frozen=True, slots=True)
class Reference:
    """Text that may name a file. It may hold the marks above."""

    text: str
    line: int = 0
    is_path: bool = False
    """Whether it is used as a path, so that a plain word may name a folder."""


@dataclass(slots=True)
class SourceFacts:
    references: list[Reference] = field(default_factory=list)
    imports: set[str] = field(default_factory=set)
    """`from a import b` gives both a and a.b."""
    requires: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    """Every string and name in it."""


def read_source(source: bytes, file: str) -> SourceFacts:
    tree, facts = ast.parse(source, file), SourceFacts()
    evaluator = _Evaluator(tree)
    for node in ast.walk(tree):  # Outer expressions come first, and use up their parts.
        match node:
            case ast.Import(names):
                facts.imports.update(alias.name for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                facts.imports.update([module], (f"{module}.{alias.name}" for alias in names if alias.name != "*"))
            case ast.Call(function, [ast.Constant(str(name)), *_]) if _name(function) in (
                "import_module",
                "__import__",
            ):
                facts.imports.update([name] if all(map(str.isidentifier, name.split("."))) else [])
            case ast.Assign([ast.Name("requires")], value) | ast.AnnAssign(
                ast.Name("requires"), _, ast.expr() as value
            ):
                constants = (each.value for each in ast.walk(value) if isinstance(each, ast.Constant))
                facts.requires.update(name for name in constants if isinstance(name, str))
            case ast.Constant(str(word)) | ast.Name(word) | ast.Attribute(_, word) | ast.keyword(str(word)):
                facts.words.add(word)
        if isinstance(node, ast.expr) and not isinstance(node, ast.Name) and node not in evaluator.used:
            evaluator.is_path = False
            text = evaluator.text(node)
            if text.strip(f"{ANY}/") and _ELSEWHERE not in text and "\n" not in text:
                facts.references.append(Reference(text, node.lineno, evaluator.is_path))
    return facts


class _Evaluator:
    """Works out as much of a string or a path as the source shows."""

    def __init__(self, tree: ast.AST) -> None:
        self.used: set[ast.AST] = set()
        self.is_path = False
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        self._following: set[str] = set()
        for node in ast.walk(tree):
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                    self._values[name].append(value)

    def text(self, node: ast.expr) -> str:
        if not self._following:
            self.used.add(node)
        match node:
            case ast.Constant(str(value)):
                return re.sub(f"[\0-{_ELSEWHERE}]", _ELSEWHERE, value)
            case ast.Name("__file__"):
                return HERE
            case ast.Name(name) if len(self._values[name]) == 1 and name not in self._following:
                self._following.add(name)
                text = self.text(self._values[name][0])
                self._following.remove(name)
                return text[:4096]
            case ast.JoinedStr(parts):
                return "".join(map(self.text, parts))
            case ast.FormattedValue(value):
                return self.text(value)
            case ast.BinOp(left, ast.Add(), right):
                return self.text(left) + self.text(right)
            case ast.BinOp(left, ast.Div(), right):
                return self._joined(left, right)
            case ast.BinOp(ast.Constant(str()) as left, ast.Mod(), _):
                return _PLACEHOLDER.sub(ANY, self.text(left))
            case ast.Attribute(value, "parent"):
                return f"{self.text(value)}/.."
            case ast.Subscript(ast.Attribute(value, "parents"), ast.Constant(int(count))) if count < 99:
                return self.text(value) + "/.." * (count + 1)
            case ast.Call(function, arguments):
                return self._call(function, arguments)
        return ANY

    def _call(self, function: ast.expr, arguments: list[ast.expr]) -> str:
        name = _name(function)
        owner = function.value if isinstance(function, ast.Attribute) else ast.Constant(None)
        match name, arguments:
            case _ if name == "home" or name.startswith("user_"):
                return _ELSEWHERE
            case "resolve" | "absolute" | "as_posix" | "expanduser", []:
                return self.text(owner)
            case "str" | "expanduser", [only]:
                return self.text(only)
            case "dirname", [only]:
                return f"{self.text(only)}/.."
            case "with_name", [only]:
                return self._joined(owner, ast.Constant(".."), only)
            case "with_suffix", [only]:
                return self.text(owner) + NEW_SUFFIX + self.text(only)
            case "format", _ if isinstance(owner, ast.Constant):
                return _PLACEHOLDER.sub(ANY, self.text(owner))
            case "glob" | "rglob", [only]:
                deep = [ast.Constant("**")] if name == "rglob" else []
                return self._joined(owner, *deep, only).replace("*", GLOB)
            case "join", [_]:  # It is that of str.
                return ANY
            case _, [_, *_] if name in _JOINING:
                return self._joined(*([owner] if name == "joinpath" else []), *arguments)
        return ANY

    def _joined(self, *parts: ast.expr) -> str:
        self.is_path = True
        texts = [self.text(part) for part in parts]
        # As in pathlib, an absolute part drops those before it.
        start = max((index for index, text in enumerate(texts) if text.startswith(HERE)), default=0)
        return "/".join(texts[start:])


def _name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
