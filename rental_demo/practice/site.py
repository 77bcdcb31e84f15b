"""A small web site for tools to fetch from. Most of its pages go wrong in some way."""

import asyncio
import io
import random
from collections.abc import AsyncIterator
from functools import cache

from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

PAGES = {
    "hours.json": JSONResponse({"branch": "Đà Lạt", "opens": "07:00", "closes": "21:00"}),
    "huge.json": JSONResponse({"log": "x" * 500_000}),
    "broken": PlainTextResponse("Internal Server Error", 500),
    "page.html": HTMLResponse("<h1>Please sign in</h1>"),
    "moved": RedirectResponse("hours.json"),
    "loop": RedirectResponse("loop"),
}


@cache
def picture(grainy: bool) -> bytes:
    """A PNG of a red car in the hills. Grain makes it as hard to compress as a photograph."""
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (960, 540), "#cfe8f7")
    draw = ImageDraw.Draw(image)
    draw.ellipse((770, 50, 880, 160), "#ffd166")
    draw.ellipse((-250, 200, 520, 700), "#8fc49a")
    draw.ellipse((330, 240, 1250, 740), "#6aaa7c")
    draw.rectangle((0, 420, 960, 540), "#565b66")
    draw.polygon([(250, 340), (290, 240), (580, 240), (670, 340)], "#d9483b")
    draw.rounded_rectangle((230, 320, 760, 430), 34, "#d9483b")
    draw.polygon([(290, 322), (314, 258), (420, 258), (420, 322)], "#eef7fc")
    draw.polygon([(440, 322), (440, 258), (570, 258), (626, 322)], "#eef7fc")
    draw.ellipse((728, 346, 756, 372), "#ffe9a8")
    for x in (345, 645):
        draw.circle((x, 430), 52, "#22252b")
        draw.circle((x, 430), 24, "#c9ced6")
    if grainy:
        # About 450 KB: too big for the Agent SDK's buffer, and too small for its CLI to shrink.
        noise = Image.frombytes("RGB", (540, 304), random.Random(0).randbytes(540 * 304 * 3))
        image = Image.blend(image.resize(noise.size), noise, 0.35)
    else:
        image = image.reduce(3)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1 if grainy else 6)
    return file.getvalue()


async def _drip() -> AsyncIterator[bytes]:
    """Never silent for long, so a timeout on each read does not notice how slow it is."""
    for _ in range(100):
        yield b" "
        await asyncio.sleep(0.1)
    yield b"{}"


async def _page(request: Request) -> Response:
    match name := request.path_params["name"]:
        case "car.png" | "photo.png":
            return Response(picture(grainy=name == "photo.png"), media_type="image/png")
        case "slow":
            return StreamingResponse(_drip(), media_type="application/json")
        case "elsewhere":  # another host name, which still leads to this machine
            return RedirectResponse(request.url.replace(hostname="localhost", path="/site/moved"))
    return PAGES.get(name) or PlainTextResponse("Not Found", 404)


ROUTES = [Route("/{name:path}", _page)]
