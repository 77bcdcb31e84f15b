"""Trials that several exercises put an answer through."""

import inspect
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_jsonable_python

from rental_demo import api_rules
from rental_demo.base.schemas import violations
from rental_demo.base.wire import ApiError, Json, to_json
from rental_demo.exercises.checking import Wrong, expect, run
from rental_demo.models import DEFAULT_MODEL
from rental_demo.scoring.reviewing import review


def try_schema(schema: Json, good: Iterable[Json], bad: dict[str, Json]) -> None:
    """`bad` maps what is wrong with some arguments to those arguments."""
    for arguments in good:
        for problem in violations(arguments, schema):
            expect(False, f"It refuses {to_json(arguments)}, a right call: {problem.message}.")
    for flaw, arguments in bad.items():
        expect(
            violations(arguments, schema),
            f"It accepts {to_json(arguments)}, so {flaw} would reach your handler.",
        )


def as_result(result: Any) -> Json:
    expect(
        isinstance(result, dict) and isinstance(result.get("content"), list),
        f'A result is a dict with a list of blocks under "content". Yours was {result!r}.',
    )
    expect(
        "isError" not in result, "Python ignores isError, so this reads as success: use is_error."
    )
    for block in result["content"]:
        expect(isinstance(block, dict) and "type" in block, f"{block!r} is not a block.")
        if block["type"] == "text" and not isinstance(text := block.get("text"), str):
            fix = "Put await before the call" if inspect.isawaitable(text) else "Use str()"
            raise Wrong(f"The SDK refuses a text block that holds {type(text).__name__}. {fix}.")
    return dict(result)


async def call_tool(tool: Any, arguments: Json) -> Json:
    expect(hasattr(tool, "handler"), "This is not a tool yet. Put @tool(...) above the function.")
    return as_result(await run(f"for {arguments}", tool.handler, arguments))


QUESTION = {"role": "user", "content": "Hello"}


def accepted(situation: str, **parts: Any) -> Json:
    """The request with these parts, if the API would take it."""
    request = {"model": DEFAULT_MODEL, "max_tokens": 100, "messages": [QUESTION]}
    request |= to_jsonable_python(parts, exclude_none=True)
    try:
        api_rules.check(request, {})
    except ApiError as error:
        raise Wrong(f"{situation}, the API would answer 400: {error}") from None
    return request


def expect_clean_review(tool: Any) -> None:
    for finding in review([tool]).findings:
        expect(False, f"review() says: {finding.kind} ({finding.detail}). {finding.fix}")
