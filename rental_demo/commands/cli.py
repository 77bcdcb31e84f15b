"""The `rental-demo` command. Each subcommand is the function of that name, in its own module."""

import sys
from importlib import import_module

import click

from rental_demo.settings import SetupError

COMMANDS = ("lab", "doctor", "check", "review", "run", "rehearse", "refresh", "translate")


class Commands(click.Group):
    """Imports only the command that was asked for, so that each starts quickly."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"rental_demo.commands.{name}"), name)
        return command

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


if __name__ == "__main__":
    main()
