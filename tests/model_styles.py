"""More ways in which a model may behave, for `Upstream`. Each is a function of the request too."""

from rental_demo.base.wire import blocks, blocks_in, turns

MOST_REPEATS = 30  # no lesson may let a model go on for this long


def repeats(request):
    return sum("_again" in call["id"] for call in blocks_in(turns(request), "tool_use"))


def stubborn(request, content):
    """Once it has called a tool, it repeats that call until the turn cap stops it."""
    earlier = blocks_in(turns(request), "tool_use")
    may_call = request.get("tools") and request.get("tool_choice", {}).get("type") != "none"
    if (
        blocks(content, "tool_use")
        or not (earlier and may_call)
        or repeats(request) >= MOST_REPEATS
    ):
        return content
    call = {key: earlier[-1][key] for key in ("type", "name", "input")}
    return [call | {"id": f"toolu_again_{len(earlier)}"}]


def silent(request, content):
    """It makes its calls, but never says a word: its last reply has no content at all."""
    return blocks(content, "tool_use")
