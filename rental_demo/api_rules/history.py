"""The API's rules for a conversation: every call gets one result, in the right place."""

import base64
import io
import warnings
from collections.abc import Iterator
from itertools import groupby

from rental_demo.base.wire import Json, blocks, blocks_in, turns
from rental_demo.models import Model

MAX_IMAGE_BYTES = 10 * 1024 * 1024  # of base64
MAX_IMAGE_SIDE = 8000
MAX_IMAGES = 600


def history_problems(request: Json, model: Model) -> Iterator[str]:
    for index, message in enumerate(request["messages"]):
        if message["role"] == "user" and not message["content"]:
            yield f"messages.{index}: user messages must have non-empty content"
        if message["role"] == "system" and index == 0:
            yield "messages.0: use the top-level 'system' parameter for the first system prompt"

    # Neighbours with the same role count as one message.
    merged = [(r, blocks_in(group)) for r, group in groupby(turns(request), lambda m: m["role"])]
    names = {tool.get("name") for tool in request.get("tools", [])}
    waiting: list[str] = []  # the calls of the message before
    running: set[str] = set()  # calls whose result said that more is to come
    for index, (role, content) in enumerate(merged):
        at = f"messages.{index}"
        for kind, owner in (("tool_use", "assistant"), ("tool_result", "user")):
            if role != owner and blocks(content, kind):
                yield f"{at}: `{kind}` blocks can only be in `{owner}` messages"
        if role == "user":
            yield from _answer_problems(index, content, waiting, running, names)
        waiting = [call["id"] for call in blocks(content, "tool_use")]
        if len(set(waiting)) < len(waiting):
            yield f"{at}.content: `tool_use` ids must be unique"
    if waiting:
        yield _unanswered(len(merged) - 1, waiting)

    role, content = merged[-1]
    paused = bool(blocks(content, "server_tool_use"))
    if role == "assistant" and model.generation >= 4.6 and not paused:
        yield (
            "This model does not support assistant message prefill. "
            "The conversation must end with a user message."
        )
    yield from _image_problems([content for _, content in merged])


def _unanswered(index: int, ids: list[str]) -> str:
    return (
        f"messages.{index}: `tool_use` ids were found without `tool_result` blocks immediately "
        f"after: {', '.join(ids)}. Each `tool_use` block must have a corresponding `tool_result` "
        "block in the next message."
    )


def _answer_problems(
    index: int, content: list[Json], waiting: list[str], running: set[str], names: set[str]
) -> Iterator[str]:
    expected, answered, leading = set(waiting), set[str](), set[str]()
    for position, block in enumerate(content):
        if block["type"] != "tool_result":
            continue
        at, call = f"messages.{index}.content.{position}", block["tool_use_id"]
        if call not in expected and call not in running:
            yield (
                f"{at}: unexpected `tool_use_id` found in `tool_result` blocks: {call}. Each "
                "`tool_result` block must have a corresponding `tool_use` block in the previous "
                "message."
            )
        if call in answered and call not in running:
            yield (
                f"{at}: each tool_use must have a single result. "
                f"Found multiple `tool_result` blocks with id: {call}"
            )
        if position == len(answered) or call in running:
            leading.add(call)
        answered.add(call)
        (running.add if block.get("status") == "running" else running.discard)(call)
        yield from (f"{at}.tool_result: {problem}" for problem in _result_problems(block, names))
    if missing := [call for call in waiting if call not in leading]:
        yield _unanswered(index - 1, missing)


def _result_problems(result: Json, names: set[str]) -> Iterator[str]:
    content = blocks(result.get("content"))
    if "status" in result and "is_error" in result:
        yield "`status` and `is_error` cannot be used together"
    if result.get("status") == "running" and "wait" not in names:
        yield "`status` can be `running` only while the wait tool is provided"
    if result.get("is_error") and not result.get("content"):
        yield "content cannot be empty if `is_error` is true"
    if result.get("is_error") and any(block["type"] != "text" for block in content):
        yield "all content must be type `text` if `is_error` is true"
    for reference in blocks(content, "tool_reference"):
        if reference["tool_name"] not in names:
            yield f"Tool reference '{reference['tool_name']}' not found in available tools"


def _image_problems(contents: list[list[Json]]) -> Iterator[str]:
    images = []
    for index, content in enumerate(contents):
        for position, block in enumerate(content):
            at = f"messages.{index}.content.{position}"
            if block["type"] == "image":
                images.append((at, block["source"]))
            elif block["type"] == "tool_result":
                for inner, part in enumerate(blocks(block.get("content"))):
                    if part["type"] == "image":
                        images.append((f"{at}.tool_result.content.{inner}", part["source"]))
    if len(images) > MAX_IMAGES:
        yield f"messages: too many images: {len(images)} > {MAX_IMAGES}"
    for at, source in images:
        if source["type"] == "base64" and (problem := _image_problem(source)):
            yield f"{at}.image.source.base64: {problem}"


def _image_problem(source: Json) -> str:
    from PIL import Image

    if (size := len(source["data"])) > MAX_IMAGE_BYTES:
        return f"image exceeds 10 MB maximum: {size} bytes > {MAX_IMAGE_BYTES} bytes"
    too_large = f"At least one of the image dimensions exceeds {MAX_IMAGE_SIDE} pixels"
    try:
        data = io.BytesIO(base64.b64decode(source["data"], validate=True))
        with warnings.catch_warnings(action="ignore"):  # only the header is read
            image = Image.open(data, formats=["PNG", "JPEG", "GIF", "WEBP"])
    except Image.DecompressionBombError:
        return too_large
    except (ValueError, OSError):
        return "Could not process image: it is not base64 of a jpeg, png, gif or webp file"
    actual = f"image/{image.format}".lower().replace("mpo", "jpeg")
    if actual != source["media_type"]:
        return (
            f"The image was specified using the {source['media_type']} media type, "
            f"but the image appears to be a {actual} image"
        )
    return too_large if max(image.size) > MAX_IMAGE_SIDE else ""
