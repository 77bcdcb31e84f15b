"""A tool that is defined once and serves both SDKs, with errors that a model can act on."""

import copy
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, NoReturn

from jsonschema import ValidationError

from rental_demo.base import forms, results
from rental_demo.base.language import tr
from rental_demo.base.schemas import plain, violations
from rental_demo.base.text import same_text, shorten
from rental_demo.base.wire import Json, text_of

AnyTool = Any  # a Tool, a @beta_tool or a @tool; or a definition: Messages API, MCP or OpenAI

FORMS = {
    "date": "date as YYYY-MM-DD",
    "time": "time as HH:MM:SS",
    "date-time": "date and time as YYYY-MM-DDTHH:MM:SS",
}


class ToolError(Exception):
    """A failure whose message is written for the model: what is wrong, and what to do next."""


class Result(NamedTuple):
    content: str | list[Json]  # text, or blocks such as an image
    is_error: bool = False

    @property
    def text(self) -> str:
        return text_of(self.content)

    def block(self, call_id: str) -> Json:
        """The `tool_result` that answers a call."""
        block: Json = {"type": "tool_result", "tool_use_id": call_id, "content": self.content}
        return block | {"is_error": True} if self.is_error else block


class Crash(Result):
    """The result of an exception that was not written for the model."""


@dataclass(frozen=True)
class Tool:
    """`handler` takes the checked arguments. It returns text, data or a Result, or raises.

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
    extra: Json = field(default_factory=dict)  # more of the definition, such as input_examples

    @property
    def definition(self) -> Json:
        """The tool as the Messages API takes it."""
        parts: Json = {"name": self.name}
        if self.extra.get("type") in (None, "custom"):  # Anthropic's own tools have only a type
            parts |= {"description": self.description, "input_schema": self.input_schema}
        return parts | ({"strict": True} if self.strict else {}) | self.extra

    def check(self, arguments: Json) -> Json:
        """The arguments, once they fit the schema. `strict` does not promise that they do."""
        if not isinstance(arguments, dict):
            raise ToolError("The arguments must be a JSON object.")
        schema = self.input_schema
        checked = {name: _as_listed(name, value, schema) for name, value in arguments.items()}
        if problems := violations(checked, schema):
            raise ToolError(" ".join(_explain(problem) for problem in problems[:5]))
        return checked

    async def run(self, arguments: Json) -> Result:
        """Check the arguments and run the handler. A failure becomes a result, never a crash."""
        try:
            value = self.handler(self.check(copy.deepcopy(arguments)))
            value = await value if inspect.isawaitable(value) else value
            return value if isinstance(value, Result) else Result(*results.from_handler(value))
        except Exception as error:
            return failure(self.name, error)


def as_tool(tool: AnyTool, **changes: Any) -> Tool:
    """Any form of tool as a Tool. `changes` set its fields, such as `preview` or `handler`."""
    if isinstance(tool, Tool):
        return replace(tool, **changes) if changes else tool
    _, definition, reads_only, call, _ = forms.read(tool)
    extra = dict(definition)
    name, description = extra.pop("name", None), extra.pop("description", "")
    schema = extra.pop("input_schema", {"type": "object"} if "type" in extra else None)
    if not (isinstance(name, str) and isinstance(schema, dict)):
        given = shorten(repr(tool), 80)
        raise TypeError(tr("{given} is not a tool: it needs a name and a schema.", given=given))

    async def handler(arguments: Json) -> Result:
        content, is_error = await (call or no_handler)(arguments)
        if is_error:
            raise ToolError(content)
        return Result(content)

    strict = extra.pop("strict", False)
    made = Tool(name, description, schema, handler if call else no_handler, strict, reads_only)
    return replace(replace(made, extra=extra), **changes)


def read_only(tool: AnyTool) -> Tool:
    """Say that a tool changes nothing, so the gate need not ask and `evaluate` may run it."""
    return as_tool(tool, read_only=True)


def no_handler(arguments: Json) -> NoReturn:
    raise ToolError("This tool is only a definition, and cannot be run. Tell the user.")


def definitions(tools: Iterable[AnyTool]) -> list[Json]:
    """Tools as the Messages API takes them. Mistakes stay in, for `review` to find."""
    given = forms.each(tools)
    return [t.definition if isinstance(t, Tool) else forms.read(t).definition for t in given]


def by_name(tools: Iterable[AnyTool]) -> dict[str, Tool]:
    named: dict[str, Tool] = {}
    for tool in map(as_tool, forms.each(tools)):
        if named.setdefault(tool.name, tool) is not tool:
            raise ValueError(tr("Two tools are called {name}. Rename one.", name=tool.name))
    return named


def runnable(tools: Iterable[AnyTool]) -> dict[str, Tool]:
    """The same as `by_name`, but it refuses a tool that nobody could run."""
    named = by_name(tools)
    for name, tool in named.items():
        if tool.handler is no_handler and not forms.runs_on_server(tool.definition):
            advice = tr("Give it some code with as_tool(definition, handler=my_function).")
            raise TypeError(tr("{name} is only a definition.", name=name) + f" {advice}")
    return named


def failure(name: str, error: Exception) -> Result:
    if (isinstance(error, ToolError) or results.is_anthropic_tool_error(error)) and str(error):
        return Result(str(error), is_error=True)
    return Crash(f"{name} failed with {error!r}. Tell the user; do not try again.", is_error=True)


def unknown(name: str, names: Iterable[str]) -> ToolError:
    return ToolError(f"There is no tool called {name}. The tools are {', '.join(names)}.")


def _as_listed(name: str, value: Any, schema: Json) -> Any:
    """A model may respell an enum's value: '7 Chỗ' for '7_cho'. Nothing else is ever changed."""
    options = plain(schema.get("properties", {}).get(name), schema).get("enum", [])
    same = [o for o in options if isinstance(o, str) and same_text(o, str(value))]
    return same[0] if isinstance(value, str) and len(same) == 1 else value


def _explain(problem: ValidationError) -> str:
    path = ".".join(map(str, problem.absolute_path))
    bad = f"{path} {shorten(repr(problem.instance), 80)} is not valid."
    schema: Any = problem.schema
    not_null = [inner for inner in problem.context or [] if inner.validator_value != "null"]
    match problem.validator:
        case "anyOf" if len({tuple(p.schema_path)[:1] for p in not_null}) == 1:  # an Optional
            return " ".join(map(_explain, not_null[:5]))
        case "enum":
            listed = ", ".join(map(str, schema["enum"]))
            guide = schema.get("description", "").rpartition(": ")[2].rstrip(".")
            explains_each = all(f"{option} (" in guide for option in schema["enum"])
            return f"{bad} Valid values: {guide if explains_each else listed}."
        case "format" if schema["format"] in FORMS:
            return f"{bad} Give a real {FORMS[schema['format']]}."
        case "additionalProperties" if not schema.get("properties"):
            return f"{problem.message}. It takes no fields."
        case "additionalProperties":
            return f"{problem.message}. The fields are {', '.join(schema.get('properties', {}))}."
        case "required":
            where = f" of {path}" if path else ""
            return f"{problem.message}{where}. Ask the user for it if you do not know it."
    return f"{bad if path else ''} {shorten(problem.message, 200)}.".strip()
