"""A tool that is defined once and serves both SDKs, with errors that a model can act on."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from jsonschema import ValidationError

from rental_demo.base.schemas import violations
from rental_demo.base.text import same_text, shorten
from rental_demo.base.wire import Json, to_json


class ToolError(Exception):
    """A failure whose message is written for the model: what is wrong, and what to do next."""


class Result(NamedTuple):
    text: str
    is_error: bool = False


@dataclass(frozen=True)
class Tool:
    """`handler` takes the checked arguments. It returns text or JSON data, or raises ToolError.

    A tool needs approval unless it says `read_only=True`. `preview` gives the facts that staff see
    before they decide, and raises ToolError if the call cannot work. `done` is the word that the
    staff card shows afterwards. Both functions may be async.
    """

    name: str
    description: str
    input_schema: Json
    handler: Callable[[Json], Any]
    strict: bool = False
    read_only: bool = False
    preview: Callable[[Json], Any] | None = None
    done: str = "Done"

    @property
    def definition(self) -> Json:
        """The tool as the Messages API takes it."""
        parts = {"name": self.name, "description": self.description}
        return (
            parts | {"input_schema": self.input_schema} | ({"strict": True} if self.strict else {})
        )

    def check(self, arguments: Json) -> Json:
        """The arguments, once they fit the schema. `strict` does not promise that they do."""
        checked = dict(arguments)
        for name, field in self.input_schema.get("properties", {}).items():
            if isinstance(value := checked.get(name), str) and isinstance(field, dict):
                same = [o for o in field.get("enum", []) if same_text(str(o), value)]
                checked[name] = same[0] if len(same) == 1 else value.strip()
        if problems := violations(checked, self.input_schema):
            raise ToolError(" ".join(_explain(problem) for problem in problems[:5]))
        return checked

    async def run(self, arguments: Json) -> Result:
        """Check the arguments and run the handler. A failure becomes a result, never a crash."""
        try:
            value = self.handler(self.check(arguments))
            value = await value if inspect.isawaitable(value) else value
            return Result(value if isinstance(value, str) else to_json(value))
        except Exception as error:
            return failure(self.name, error)


def failure(name: str, error: Exception) -> Result:
    if isinstance(error, ToolError) and str(error):
        return Result(str(error), is_error=True)
    return Result(f"{name} failed with {error!r}. Tell the user; do not try again.", is_error=True)


def by_name(tools: Iterable[Tool]) -> dict[str, Tool]:
    named: dict[str, Tool] = {}
    for tool in tools:
        if named.setdefault(tool.name, tool) is not tool:
            raise ValueError(f"Two tools are called {tool.name}. Rename one.")
    return named


def unknown(name: str, names: Iterable[str]) -> ToolError:
    return ToolError(f"There is no tool called {name}. The tools are {', '.join(names)}.")


def _explain(problem: ValidationError) -> str:
    field = ".".join(map(str, problem.path))
    bad = f"{field} {shorten(repr(problem.instance), 80)} is not valid."
    schema: Any = problem.schema
    match problem.validator:
        case "enum":
            listed = ", ".join(map(str, schema["enum"]))
            guide = schema.get("description", "").rpartition(": ")[2].rstrip(".")
            explains_each = all(f"{option} (" in guide for option in schema["enum"])
            return f"{bad} Valid values: {guide if explains_each else listed}."
        case "format" if schema["format"] == "date":
            return f"{bad} Give a real date as YYYY-MM-DD."
        case "additionalProperties":
            return f"{problem.message}. The fields are {', '.join(schema.get('properties', {}))}."
        case "required":
            return f"{problem.message}. Ask the user for it if you do not know it."
    return f"{bad if field else ''} {shorten(problem.message, 200)}.".strip()
