"""The API's rules for `cache_control` marks."""

from collections.abc import Iterator

from rental_demo.base.wire import Json, blocks, blocks_in

MAX_MARKS = 4


def markable(request: Json) -> list[Json]:
    """All that can carry a mark, in the order in which the API reads it."""
    found = [*request.get("tools", []), *blocks(request.get("system"))]
    for block in blocks_in(request["messages"]):
        found += [*blocks(block.get("content")), block]
    # A mark on the request itself goes to the last block, unless that has one already.
    return found if found and found[-1].get("cache_control") else [*found, request]


def mark_problems(parts: list[Json]) -> Iterator[str]:
    marks = [mark for part in parts if isinstance(mark := part.get("cache_control"), dict)]
    if len(marks) > MAX_MARKS:
        yield (
            f"A maximum of {MAX_MARKS} blocks with cache_control may be provided. "
            f"Found {len(marks)}."
        )
    lives = [mark.get("ttl", "5m") for mark in marks]
    if "5m" in lives and "1h" in lives[lives.index("5m") :]:
        yield "a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block."
