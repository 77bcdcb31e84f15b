"""Check variations of an exercise's solution, written in its lesson's own namespace."""

import ast
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import nbformat
from helpers import LESSONS

from rental_demo.exercises import exercise


@dataclass
class Answers:
    lesson: int
    constants: list[str] = field(default_factory=list)  # the lesson's variables that answers use

    @cached_property
    def code(self):
        (path,) = [path for path in LESSONS if path.name.startswith(f"{self.lesson:02}_")]
        cells = nbformat.read(path, 4).cells
        return "\n".join(cell.source for cell in cells if cell.cell_type == "code")

    def _is_needed(self, node):
        if isinstance(node, ast.Assign):
            return ast.unparse(node.targets[0]) in self.constants
        kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.AsyncFunctionDef
        return isinstance(node, kinds) and not getattr(node, "decorator_list", None)

    def answer(self, source, **names):
        """What `source` defines, run after the lesson's imports, functions and constants."""
        for node in filter(self._is_needed, ast.parse(self.code).body):
            with suppress(NameError):  # a default value that needs the running lesson
                exec(ast.unparse(node), names)
        exec(textwrap.dedent(source), names)
        return names[re.search(r"task\.check\((\w+)\)", self.code)[1]]

    def check(self, source, **names):
        return exercise(self.lesson).check(self.answer(source, **names))

    def _varied(self, old, new):
        source = exercise(self.lesson).source
        assert old in source
        return self.check(source.replace(old, new))

    def passes(self, old="", new=""):
        """The solution is right, also with `old` replaced by `new`."""
        verdict = self._varied(old, new)
        assert verdict.state == "right", verdict

    def fails(self, old, new, words):
        """With `old` replaced by `new` it is wrong, and the verdict shows these words."""
        verdict = self._varied(old, new)
        assert verdict.state == "wrong" and words in repr(verdict), verdict
        assert verdict.trial.given, verdict
