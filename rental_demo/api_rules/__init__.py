"""The requests that the real Messages API refuses, refused here with the same status and type."""

from collections.abc import Mapping

from rental_demo.api_rules.history import history_problems
from rental_demo.api_rules.shape import shape_problems
from rental_demo.api_rules.thinking import thinking_problems
from rental_demo.api_rules.tools import tool_problems
from rental_demo.base.wire import ApiError, Json
from rental_demo.models import DEFAULT_MODEL, MODELS, OUTPUT_TOKENS, Model


def check(
    request: Json, headers: Mapping[str, str], *, counting: bool = False, any_model: bool = False
) -> None:
    """Raise `ApiError` for the first rule that the request breaks."""
    for problem in shape_problems(request, headers, counting):
        raise ApiError(problem)
    if request["model"] not in MODELS and not any_model:
        raise ApiError(f"model: {request['model']}", 404)
    model = MODELS.get(request["model"], MODELS[DEFAULT_MODEL])
    if request.get("max_tokens", 0) > OUTPUT_TOKENS:
        raise ApiError(f"max_tokens: {request['max_tokens']} > {OUTPUT_TOKENS}, the maximum")
    for _, problem in tool_problems(request.get("tools", [])):
        raise ApiError(problem)
    _check_choice(request, model)
    for problems in (history_problems(request, model), thinking_problems(request, model)):
        for problem in problems:
            raise ApiError(problem)


def _check_choice(request: Json, model: Model) -> None:
    choice = request.get("tool_choice", {})
    if choice.get("type") not in ("any", "tool"):
        return
    names = [tool.get("name") for tool in request.get("tools", [])]
    if not names:
        raise ApiError(f"tool_choice.{choice['type']} may only be specified while providing tools")
    if not model.forcing:
        raise ApiError('tool_choice: type "tool" and "any" are not supported for this model.')
    if choice["type"] == "tool" and choice["name"] not in names:
        raise ApiError(f"Tool '{choice['name']}' not found in provided tools")
    if request.get("thinking", {}).get("type") == "enabled":
        raise ApiError("Thinking may not be enabled when tool_choice forces tool use.")
