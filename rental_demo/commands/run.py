"""`rental-demo run`: run any program against the gateway, then print its trace."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import click

from rental_demo.base.language import tr
from rental_demo.display.trace import trace
from rental_demo.lab import Lab, start
from rental_demo.settings import MODES, SetupError


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--mode", type=click.Choice(MODES), help="By default, as start() would choose.")
@click.argument("script")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(mode: str | None, script: str, arguments: tuple[str, ...]) -> None:
    """Run a program of your own with no key, then show what it sent.

    SCRIPT is a Python file or any command. What follows it goes to the program.
    """
    command = [*_program(script), *arguments]
    lab = start(mode)
    try:
        process = subprocess.Popen(command)
        # Ctrl+C reaches the program too. When it has ended, its trace is still wanted.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = process.wait()
        signal.signal(signal.SIGINT, usual)
        _show_conversations(lab)
    finally:
        lab.stop()
    sys.exit(status if status >= 0 else 128 - status)  # as a shell reports a signal


def _program(script: str) -> list[str]:
    path = Path(script)
    if path.suffix.lower() == ".ipynb":
        raise SetupError(tr("For a notebook, use: rental-demo rehearse --mode practice NOTEBOOK"))
    if path.suffix.lower() == ".py" and path.is_file():
        return [sys.executable, script]
    if found := shutil.which(script) or shutil.which(path.absolute()):
        return [found]
    raise SetupError(tr("{name} is not a Python file or a program that can be run.", name=script))


def _show_conversations(lab: Lab) -> None:
    log = lab.gateway.log
    continued = {exchange.previous for exchange in log.recent}
    endings = [exchange for exchange in log.recent if exchange not in continued]
    for number, last in enumerate(endings, 1):
        title = tr("Conversation {number} of {total}", number=number, total=len(endings))
        click.echo(f"\n--- {title} ---\n{trace(log.conversation(last), lab.gateway.mask)}")
    if not endings:
        click.echo(tr("The program sent no request to the lab."))
        click.echo(tr("One that calls start() has a lab of its own, and can print lab.trace()."))
    elif log.totals.requests > sum(len(log.conversation(last)) for last in endings):
        click.echo(tr("Earlier conversations are not shown."))
