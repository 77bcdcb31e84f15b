"""`rental-demo refresh`."""

import nbformat
from click.testing import CliRunner

from rental_demo.commands.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_refresh_stores_clean_outputs_and_spares_a_failing_notebook(tmp_path):
    for name, code in {"good": "import ipywidgets; ipywidgets.Button()", "bad": "1 / 0"}.items():
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    untouched = (tmp_path / "bad.ipynb").read_bytes()
    result = run("refresh", tmp_path)
    assert result.exit_code == 1 and "ZeroDivisionError" in result.output
    assert (tmp_path / "bad.ipynb").read_bytes() == untouched
    (cell,) = nbformat.read(tmp_path / "good.ipynb", 4).cells
    assert (cell.execution_count, list(cell.outputs[0].data)) == (1, ["text/plain"])
