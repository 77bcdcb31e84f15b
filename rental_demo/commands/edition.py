"""Make a lesson in another language from the English one. Its code is never written twice."""

import ast
import copy
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from typing import Any

# Given a kind of text ("prose", "comment" or "string") and its English, gives the translation.
Translate = Callable[[str, str], str]
Piece = tuple[int, int, str]  # where it starts and ends in a cell's source, and its kind

SET_UP = "lab = rental_demo.start("
# A phrase, or one word with a capital letter. Other single words are names and keys.
WORDS = re.compile(r"[\w']{2}[,.:)]* +[^\W_]|[A-Za-z]{2}[,.:]? +\{|^f?.(\\n)?[A-Z][a-z]+[.:!]? *.$")


def translate_notebook(english: Any, code: str, translate: Translate) -> Any:
    """A copy with its words translated, and no outputs."""
    notebook = copy.deepcopy(english)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            source = translate_code(cell.source, translate)
            cell.source = source.replace(SET_UP, f'rental_demo.use_language("{code}")\n{SET_UP}')
            cell.outputs, cell.execution_count = [], None
        else:
            cell.source = translate("prose", cell.source)
    return notebook


def translate_page(english: str, translate: Translate) -> str:
    """A Markdown page, one section at a time. Its Python is treated as a cell's is."""
    parts = re.split(r"(?ms)(^```python\n.*?^```$)", english)
    return (
        "\n\n".join(
            f"```python\n{translate_code(part[10:-3], translate)}```"
            if part.startswith("```python")
            else translate("prose", part.strip())
            for part in parts
            if part.strip()
        )
        + "\n"
    )


def translate_code(source: str, translate: Translate) -> str:
    """Only comments and strings of words can change."""
    parts, done = [], 0
    for start, end, kind in sorted([*_comments(source), *_strings(source)]):
        parts += [source[done:start], translate(kind, source[start:end])]
        done = end
    return "".join([*parts, source[done:]])


def _comments(source: str) -> Iterator[Piece]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            words = re.match(r"# *(?:noqa: \w+ *)?", token.string)
            start = _line_start(source, row) + column
            if words and words.end() < len(token.string):
                yield start + words.end(), start + len(token.string), "comment"


def _strings(source: str) -> Iterator[Piece]:
    """Questions and printed labels, quotes included. What describes a tool stays in English."""

    def place(row: int | None, byte: int | None) -> int:
        start = _line_start(source, row or 1)
        return start + len(source[start:].encode()[:byte].decode())

    for node in _spoken(ast.parse(source)):
        start, end = (
            place(node.lineno, node.col_offset),
            place(node.end_lineno, node.end_col_offset),
        )
        if WORDS.search(source[start:end]) and "#" not in source[start:end]:
            yield start, end, "string"


def _spoken(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Expr(value=ast.Constant()):  # a docstring
            return
        case ast.Constant(value=str()) | ast.JoinedStr():
            yield node
            return
    skipped = list(getattr(node, "decorator_list", []))
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        skipped += [value for key, value in pairs if getattr(key, "value", "") == "description"]
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from _spoken(child)


def _line_start(source: str, row: int) -> int:
    return sum(len(line) + 1 for line in source.split("\n")[: row - 1])
