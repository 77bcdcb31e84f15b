"""Trials that several exercises put an answer through."""

import inspect
import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from rental_demo import api_rules
from rental_demo.base.language import tr
from rental_demo.base.schemas import violations
from rental_demo.base.wire import ApiError, Json, to_json
from rental_demo.exercises.checking import Wrong, call, expect, trial
from rental_demo.models import DEFAULT_MODEL
from rental_demo.scoring.reviewing import review

QUESTION = {"role": "user", "content": "Hello"}


def try_schema(schema: Json, good: Iterable[Json], bad: Iterable[tuple[Json, str]]) -> None:
    """`bad` pairs wrong arguments with what to say if the schema accepts them."""
    for arguments in good:
        for problem in violations(arguments, schema):
            trial(to_json(arguments), problem.message)
            raise Wrong(tr("Your schema refuses a right call."))
    for arguments, flaw in bad:
        trial(to_json(arguments), tr("The schema accepts it."))
        expect(violations(arguments, schema), flaw)


def other_choices(schema: Json, right: Sequence[str]) -> list[str]:
    """Wrong values for an enum: near misses, and every other word in the schema."""
    near = [f"1{right[0]}", f"{right[-1]}s", right[0].upper(), ""]
    words = dict.fromkeys(["other", *near, *re.findall(r'"(\w+)"', to_json(schema))])
    return [word for word in words if word not in right]


def as_result(result: Any) -> Json:
    """A handler's result, if the Agent SDK would take it."""
    expect(
        isinstance(result, dict) and isinstance(result.get("content"), list),
        tr('A result is a dict with a list of blocks under "content".'),
    )
    expect(
        "isError" not in result,
        tr("Python ignores isError, so this reads as success: use is_error."),
    )
    for block in result["content"]:
        expect(isinstance(block, dict) and "type" in block, tr('A block is a dict with a "type".'))
        if block["type"] == "text":
            text = block.get("text")
            expect(not inspect.isawaitable(text), tr("Put await before the call."))
            expect(isinstance(text, str), tr("The SDK refuses text that is not a str. Use str()."))
    return dict(result)


async def call_tool(tool: Any, arguments: Json) -> Json:
    expect(
        hasattr(tool, "handler"), tr("This is not a tool yet. Put @tool(...) above the function.")
    )
    return as_result(await call(tool.handler, dict(arguments)))


def accepted(**parts: Any) -> Json:
    """The request with these parts, if the API would take it."""
    request = {"model": DEFAULT_MODEL, "max_tokens": 100, "messages": [QUESTION]}
    request |= to_jsonable_python(parts, exclude_none=True)
    try:
        api_rules.check(request, {})
    except ApiError as error:
        raise Wrong(tr("The API would answer 400: {error}", error=error)) from None
    return request


def expect_clean_review(tool: Any) -> None:
    for finding in review([tool]).findings:
        trial(f"review([{finding.tool}])", f"{tr(finding.kind)} ({finding.detail})")
        raise Wrong(tr("review() finds a problem. {advice}", advice=finding.fix))
