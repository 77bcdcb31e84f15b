"""Write small notebooks, and run the kit's commands on them."""

from pathlib import Path

import nbformat
from click.testing import CliRunner

from rental_demo.commands.cli import main

START = "import rental_demo; lab = rental_demo.start()"


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def write_notebook(path, *cells):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code), path)
    return path


def ask(text="Hello", client="anthropic.Anthropic()"):
    """The code of a cell that asks one question."""
    messages = [{"role": "user", "content": text}]
    request = f"model='claude-haiku-5-5', max_tokens=50, messages={messages}"
    return f"import anthropic; {client}.messages.create({request}).stop_reason"


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
