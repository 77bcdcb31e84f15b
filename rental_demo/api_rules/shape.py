"""Hold a request against the tables of fields. Pydantic words its errors just as the API does."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from rental_demo.api_rules import fields
from rental_demo.base.wire import ApiError, Json


class Problem(NamedTuple):
    rule: str  # which rule is broken, so that `review` can offer its fix
    path: str  # where exactly, which the API's message does not always say
    message: str


def parse(body: bytes) -> Json:
    try:
        request = from_json(body, allow_inf_nan=False)  # it refuses nesting past 200 levels
    except ValueError as error:
        raise ApiError(f"The request body is not valid JSON: {error}") from None
    if not isinstance(request, dict):
        raise ApiError("The request body must be a JSON object.")
    return request


def shape_problems(request: Json, headers: Mapping[str, str], counting: bool) -> Iterator[str]:
    betas = headers.get("anthropic-beta", "")
    known = {*fields.NEEDED, *fields.COUNTED}
    if betas:
        known |= set(fields.BETA_FIELDS)
    if not counting:
        known |= set(fields.GENERATING)
        if headers.get("anthropic-version", "") < "2026-10-21":
            known |= set(fields.SAMPLING)
        if "max_tokens" not in request:
            yield "max_tokens: Field required"

    problems = [
        Problem("extra_forbidden", name, "Extra inputs are not permitted")
        for name in request
        if name not in known
    ]
    # The Agent SDK's CLI has betas of its own, whose fields no published type lists.
    own_fields = "claude-code-" in betas
    for rule, path, message in [*problems, *misfits(fields.Request, request)]:
        if not (own_fields and rule == "extra_forbidden"):
            yield f"{path}: {message}"


def misfits(shape: Any, value: Any) -> Iterator[Problem]:
    """How a value differs from a shape. The rule is Pydantic's name for the error."""
    try:
        _adapter(shape).validate_python(value)
    except ValidationError as error:
        for found in error.errors(include_url=False, include_input=False):
            path = ".".join(step for step in map(str, found["loc"]) if step not in fields.UNSAID)
            message = found["msg"].replace("a valid dictionary", "an object")
            yield Problem(found["type"], path, message.replace("valid list", "valid array"))


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
