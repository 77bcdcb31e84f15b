"""The `rental-demo` command."""

import asyncio
import os
import sys
from pathlib import Path

import click

from rental_demo.commands import lessons
from rental_demo.settings import SetupError

NOTEBOOKS = click.argument("notebooks", nargs=-1, type=click.Path(exists=True, path_type=Path))


class Commands(click.Group):
    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except (SetupError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="rental-demo")
def main() -> None:
    """A hands-on course on giving Claude tools."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # for old Windows consoles


@main.command(context_settings={"ignore_unknown_options": True}, options_metavar="")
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


@main.command()
def doctor() -> None:
    """Prove that this machine can run the course, or say what to fix."""
    import rental_demo
    from rental_demo.commands.doctor import check_kernel, check_setup, versions

    click.echo(versions())
    kernel = check_kernel()
    rental_demo.start()
    report = asyncio.run(check_setup())
    report.checks.insert(1, kernel)
    click.echo(report)
    sys.exit(0 if report.ok else 1)


@main.command()
@NOTEBOOKS
def refresh(notebooks: tuple[Path, ...]) -> None:
    """For authors: run the lessons in practice mode and store clean outputs."""
    from rental_demo.commands import runner

    results = runner.refresh(lessons.find(notebooks))
    for result in results:
        click.echo(f"{result.path.name}: {result.error or 'stored'}")
    sys.exit(any(result.error for result in results))


@main.command()
@NOTEBOOKS
@click.option("--record", type=click.Path(file_okay=False, path_type=Path), help="Record to here.")
@click.option("--mode", type=click.Choice(["live", "replay", "practice"]), default="live")
def rehearse(notebooks: tuple[Path, ...], record: Path | None, mode: str) -> None:
    """For instructors: run every lesson with your own key, and report requests and tokens.

    It costs money. No notebook is changed.
    """
    from rental_demo.commands import runner

    if record and mode != "live":
        raise click.UsageError("Only live mode can be recorded. Leave out --mode.")
    results = runner.rehearse(lessons.find(notebooks), mode, record, click.echo)
    click.echo(runner.usage_table(results, mode))
    sys.exit(any(result.error for result in results))


if __name__ == "__main__":
    main()
