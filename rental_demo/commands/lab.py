"""`rental-demo lab`: hand out the lessons and open JupyterLab."""

import os
from pathlib import Path

import click

from rental_demo.commands import lessons


@click.command(context_settings={"ignore_unknown_options": True}, options_metavar="")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTERLAB FLAGS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Copy the lessons to DIR (default: workshop) and open JupyterLab.

    Your own changes are never overwritten. Missing files are put back.
    """
    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0] if named else "workshop").expanduser().resolve()
    for line in lessons.copy_to(folder):
        click.echo(line)

    from jupyterlab.labapp import LabApp

    settings = Path(__file__).parent / "jupyter"
    search_path = [str(settings), os.environ.get("JUPYTER_CONFIG_PATH", "")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, search_path))
    os.chdir(folder)
    flags = [f"--LabApp.app_settings_dir={settings}", *arguments[named:]]
    if not any("default_url" in flag for flag in flags):
        flags.append("--LabApp.default_url=/lab/tree/00_start_here.ipynb")
    LabApp.launch_instance(flags)
