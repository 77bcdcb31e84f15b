"""Turn a whole message into server-sent events, and such events back into a message."""

import json
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

from rental_demo.base.wire import Json

PIECE = 48  # characters in each delta


def frame(event: Json) -> bytes:
    return f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()


def events(message: Json) -> Iterator[Json]:
    ending = {key: message.get(key) for key in ("stop_reason", "stop_sequence", "stop_details")}
    yield {"type": "message_start", "message": message | dict.fromkeys(ending) | {"content": []}}
    for index, block in enumerate(message["content"]):
        opening, deltas = _split(block)
        yield {"type": "content_block_start", "index": index, "content_block": opening}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
    yield {"type": "message_stop"}


def _split(block: Json) -> tuple[Json, list[Json]]:
    def pieces(kind: str, key: str, text: str) -> list[Json]:
        return [{"type": kind, key: text[i : i + PIECE]} for i in range(0, len(text), PIECE)]

    if block["type"] == "text":
        return block | {"text": ""}, pieces("text_delta", "text", block["text"])
    if block["type"] == "thinking":
        signature = {"type": "signature_delta", "signature": block["signature"]}
        deltas = pieces("thinking_delta", "thinking", block["thinking"])
        return block | {"thinking": "", "signature": ""}, [*deltas, signature]
    if "input" in block:
        arguments = json.dumps(block["input"]) if block["input"] else ""  # the API sends no "{}"
        deltas = pieces("input_json_delta", "partial_json", arguments)
        return block | {"input": {}}, [{"type": "input_json_delta", "partial_json": ""}, *deltas]
    return block, []


async def frames(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Whole frames, however the network has cut them up."""
    pending = b""
    async for chunk in chunks:
        *whole, pending = (pending + chunk).replace(b"\r\n", b"\n").split(b"\n\n")
        for raw_frame in whole:
            yield raw_frame + b"\n\n"


def absorb(message: Json, raw_frame: bytes) -> str:
    """Add one frame to the message so far, and give the frame's type."""
    data = b"".join(line[5:] for line in raw_frame.splitlines() if line.startswith(b"data:"))
    event = json.loads(data or b"{}")
    match event.get("type"):
        case "message_start":
            message.update(event["message"])
        case "content_block_start":
            message["content"].append(event["content_block"])
        case "content_block_delta":
            block = message["content"][event["index"]]
            for key, piece in event["delta"].items():
                if key == "citation":
                    block["citations"] = [*(block.get("citations") or []), piece]
                elif key != "type" and isinstance(piece, str):
                    block[key] = (block.get(key) or "") + piece
        case "content_block_stop":
            block = message["content"][event["index"]]
            with suppress(KeyError, ValueError):  # no input, or cut off by max_tokens
                block["input"] = json.loads(block.pop("partial_json"))
        case "message_delta":
            message.update(event["delta"])
            message["usage"] |= {k: n for k, n in event["usage"].items() if n is not None}
        case "error":
            message["error"] = event["error"]
    return str(event.get("type"))
