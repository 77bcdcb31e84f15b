"""Exercises on the Agent SDK's tools: their schemas, results, annotations and permissions."""

import asyncio
import base64
import inspect
import io
import json
import re
import threading
from contextlib import suppress
from typing import Any

import httpx
from jsonschema import Draft202012Validator, SchemaError

from rental_demo.definitions import definitions
from rental_demo.exercises.checking import Exercise, Wrong, expect, run
from rental_demo.exercises.schema_checks import try_schema
from rental_demo.lab import current
from rental_demo.text import fold
from rental_demo.wire import Json, blocks, text_of, to_json


def _as_result(result: Any) -> Json:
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


async def _call(tool: Any, arguments: Json) -> Json:
    expect(hasattr(tool, "handler"), "This is not a tool yet. Put @tool(...) above the function.")
    return _as_result(await run(f"for {arguments}", tool.handler, arguments))


async def _wind(tool: Any) -> str:
    lab = current()
    for place in ({"latitude": 16.05, "longitude": 108.2}, {"latitude": 59.9, "longitude": 10.7}):
        text = text_of((await _call(tool, place))["content"])
        try_schema(definitions([tool])[0]["input_schema"], [place], {"a call with no place": {}})
        async with httpx.AsyncClient() as http:
            reply = await http.get(lab.weather_url, params=place | {"current": "wind_speed_10m"})
        speed = reply.raise_for_status().json()["current"]["wind_speed_10m"]
        expect(
            any(abs(float(n) - speed) <= 0.5 for n in re.findall(r"\d+(?:\.\d+)?", text)),
            f"For {place} the wind is {speed} km/h, but your tool said {text!r}.",
        )
        expect(
            re.search(r"(?i)km|kph|kilomet", text),
            f"{text!r} must say km/h. With no unit, or another one, the model is misled.",
        )
    expect("wind" in tool.description.lower(), "The description must say that this is about wind.")
    refused = await _call(tool, {"latitude": 522.0, "longitude": 0.0})
    expect(refused.get("is_error"), "For latitude 522 the service gives an error. Set is_error.")
    try:
        lab.cue("weather_calm")
        calm = await _call(tool, place)
        lab.cue("weather_null")
        missing = await _call(tool, place)
    finally:
        lab.gateway.cues.services.clear()
    expect(
        not calm.get("is_error") and "0" in text_of(calm["content"]),
        "On a calm day the speed is 0, which is a real reading. Test with `is None`.",
    )
    expect(
        missing.get("is_error")
        or not re.search(r"None|(?<![\d.])0\b", text_of(missing["content"])),
        "When the speed is null, say that there is no reading. The model may repeat None or 0.",
    )
    return "It reports the wind with its unit, and survives an error body and a null."


async def _price_schema(schema: Any) -> str:
    schema = getattr(schema, "input_schema", schema)
    expect(
        isinstance(schema, dict) and schema.get("type") == "object" and "properties" in schema,
        'Write a full JSON Schema, with "type": "object" and "properties". '
        "The shorthand cannot hold an enum or a range.",
    )
    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise Wrong(f"This is not valid JSON Schema: {error.message}.") from None
    usual: Json = {"car_type": "4_cho", "days": 1}
    good = [usual, {"car_type": "7_cho", "days": 30}, {"car_type": "ban_tai", "days": 3}]
    bad: dict[str, Json] = {
        "an unknown type": usual | {"car_type": "SUV"},
        "zero days": usual | {"days": 0},
        "too many days": usual | {"days": 31},
        "part of a day": usual | {"days": 1.5},
        "a call with no days": {"car_type": "4_cho"},
        "a call with no car_type": {"days": 2},
        "a word in place of true or false": usual | {"child_seat": "yes"},
    }
    for word in re.findall(r'"([^"]*)"', to_json(schema)):  # such as a fourth choice in the enum
        if word not in ("4_cho", "7_cho", "ban_tai"):
            try_schema(schema, [], {"an unknown type": usual | {"car_type": word}})
    try_schema(schema, [*good, usual | {"child_seat": True}], bad)
    return f"It accepts the right calls and stops {len(bad)} kinds of wrong one."


async def _hours(tool: Any) -> str:
    hours = {"Đà Lạt": "07:00", "Huế": "08:00", "Hà Nội": "06:00"}
    for city, opens in hours.items():
        result = await _call(tool, {"city": city})
        worked = not result.get("is_error") and opens in text_of(result["content"])
        expect(worked, f"{city} has a branch, so give its hours as a normal result.")
    for city in ("Paris", "Oslo"):
        result = await _call(tool, {"city": city})
        text = text_of(result["content"])
        with suppress(ValueError):  # JSON may spell an accent as an escape
            text = to_json(json.loads(text))
        text = fold(text)
        expect(result.get("is_error"), f"For {city}, set is_error, or it reads as an answer.")
        expect(fold(city) in text, f"Name the value that failed ({city}): calls may be parallel.")
        expect(
            all(fold(known) in text for known in hours),
            "List the cities that do work, so that the model can try again or tell the customer.",
        )
    return "Your error says what failed and what would work."


async def _image(answer: Any) -> str:
    from PIL import Image

    for kind in ("png", "jpeg", "gif"):
        Image.new("RGB", (8, 8), "red").save(file := io.BytesIO(), kind)
        result = _as_result(await run(f"for a {kind} file", answer, file.getvalue()))
        images = blocks(result["content"], "image")
        expect(images and not result.get("is_error"), f"For a {kind} file, return an image block.")
        expect(
            images[0].get("data") == base64.b64encode(file.getvalue()).decode(),
            "data must be the base64 of the bytes, as a str, with no data: prefix.",
        )
        expect(
            images[0].get("mimeType") == f"image/{kind}",
            f"For a {kind} file, mimeType must be 'image/{kind}'. It says how to read the bytes.",
        )
    Image.new("RGB", (8, 8)).save(bitmap := io.BytesIO(), "bmp")
    others = {"a web page": b"<h1>Hi</h1>", "an empty file": b"", "a BMP file": bitmap.getvalue()}
    for what, data in others.items():
        result = _as_result(await run(f"for {what}", answer, data))
        expect(
            result.get("is_error")
            and text_of(result["content"])
            and not blocks(result["content"], "image"),
            f"Claude cannot look at {what}. Return is_error, with only a text that says why.",
        )
    return "It labels each image by its bytes, and refuses what Claude cannot look at."


async def _rain(answer: Any) -> str:
    for points in list[list[int | None]]([[10, 40, 75], [0, None, 20, None], []]):
        result = _as_result(await run(f"for {points}", answer, list(points)))
        data = result.get("structuredContent")
        expect(isinstance(data, dict), 'Put a dict under "structuredContent", beside "content".')
        wanted = {
            "series": ("precipitation_probability", "It says what the numbers are."),
            "unit": ("%", "A number with no unit invites a guess."),
            "points": (points, "Keep each None: its place says which hour it is."),
            "missing": (points.count(None), "Count only None: 0 is a real reading."),
        }
        for key, (value, why) in wanted.items():
            found = result["structuredContent"].get(key)
            expect(found == value, f"For {points}, {key} is {found!r}, not {value!r}. {why}")
    return "Everything that Claude needs is in the part that reaches it."


async def _stock(answer: Any) -> str:
    stock = {"Huế": 17, "Hà Nội": 23, "Đà Lạt": 31}
    together = threading.Barrier(len(stock), timeout=1)  # it opens only if all three calls overlap

    def count_cars(city: str) -> int:
        try:
            together.wait()
        except threading.BrokenBarrierError:
            raise Wrong("The calls ran one by one: count_cars blocks the event loop.") from None
        return stock[city]

    tool = await run("while it made the tool", answer, count_cars)
    results = await asyncio.gather(*(_call(tool, {"city": city}) for city in stock))
    expect(not together.broken, "The calls ran one by one: count_cars blocks the event loop.")
    for result, (city, cars) in zip(results, stock.items(), strict=True):
        expect(str(cars) in text_of(result["content"]), f"For {city}, say what count_cars gave.")
    expect(
        not isinstance(tool.annotations, dict),
        "Give the annotations as ToolAnnotations(...), not as a dict.",
    )
    expect(
        tool.annotations and tool.annotations.read_only_hint,
        "The handler can overlap, but without readOnlyHint the SDK never starts two at once.",
    )
    return "Three calls overlapped, and the SDK is told that they may."


async def _permissions(options: Any) -> str:
    from rental_demo.views.permissions import attempt

    keys = {"tools", "allowed_tools", "disallowed_tools"}
    harmless = {"setting_sources", "strict_mcp_config", "verbatim_prompts", "model", "max_turns"}
    expect(isinstance(options, dict), "Give a dict, with the option names as keys.")
    for name in options.keys() - keys - harmless:
        raise Wrong(f"Leave out {name}. This needs only some of {', '.join(sorted(keys))}.")
    options = {name: options[name] for name in options.keys() & keys}
    for name, value in options.items():
        expect(value is None or isinstance(value, list), f"The SDK takes {name} as a list.")
    tried = await attempt("your tool", **{"tools": None} | options)
    expect(tried.outcome == "ran", f"The shop's tool was {tried.outcome}. It should run unasked.")
    built_in = {name for name in tried.visible if not name.startswith("mcp__")}
    expect(built_in >= {"Read", "Grep"}, "Read and Grep must both be visible.")
    expect(
        not (extra := sorted(built_in - {"Read", "Grep"})),
        f"Claude can also see {', '.join(extra[:5])}. Some tools run without being allowed.",
    )
    return "The real SDK showed Claude just those tools, and ran the shop's."


EXERCISES = {
    2: Exercise(
        _wind,
        [
            "Copy the last get_temperature. Ask forecast() for current='wind_speed_10m'.",
            "An error body has 'error' and 'reason', but no 'current'. Test for that first.",
            "The speed may be None. Test with `is None`, because 0 is a real reading.",
        ],
        """
        @tool("get_wind_speed", "Get the current wind speed at a location.", PLACE)
        async def get_wind_speed(args):
            data = await forecast(args, current="wind_speed_10m")
            if data.get("error"):
                return text_result(data["reason"], is_error=True)
            speed = data["current"]["wind_speed_10m"]
            if speed is None:
                return text_result("There is no wind reading for this place.", is_error=True)
            return text_result(f"The wind speed is {speed} km/h.")
        """,
    ),
    3: Exercise(
        _price_schema,
        [
            "Follow SCHEMA in this lesson: type, properties and required.",
            'A whole number is "integer". A range is "minimum" and "maximum".',
            'True or false is "boolean". A field is optional when "required" leaves it out.',
        ],
        """
        price_schema = {
            "type": "object",
            "properties": {
                "car_type": {"type": "string", "enum": ["4_cho", "7_cho", "ban_tai"]},
                "days": {"type": "integer", "minimum": 1, "maximum": 30},
                "child_seat": {"type": "boolean"},
            },
            "required": ["car_type", "days"],
        }
        """,
    ),
    4: Exercise(
        _hours,
        [
            "Test `city not in HOURS` before you look the city up.",
            "Return text_result(..., is_error=True). ', '.join(HOURS) lists the cities.",
        ],
        """
        @tool("opening_hours", "Give the opening hours of a branch.", {"city": str})
        async def opening_hours(args):
            city = args["city"]
            if city not in HOURS:
                known = ", ".join(HOURS)
                return text_result(f"No branch in {city}. Valid values: {known}.", is_error=True)
            return text_result(HOURS[city])
        """,
    ),
    5: Exercise(
        _image,
        [
            "Image.open(io.BytesIO(data)).get_format_mimetype() reads the type from the bytes.",
            "Image.open raises OSError when the bytes are no picture at all.",
            "Pillow reads more formats than Claude does. Compare the type with IMAGE_TYPES.",
        ],
        """
        def image_result(data):
            try:
                mime_type = Image.open(io.BytesIO(data)).get_format_mimetype()
            except OSError:
                mime_type = None
            if mime_type not in IMAGE_TYPES:
                return text_result("This is not a PNG, JPEG, GIF or WebP image.", is_error=True)
            return {"content": [image_block(data, mime_type)]}
        """,
    ),
    6: Exercise(
        _rain,
        [
            'Return a dict with two keys: "content" (a list, which may be empty) and '
            '"structuredContent".',
            "points.count(None) counts the gaps. A chance of 0 is not a gap.",
        ],
        """
        def rain_result(points):
            data = {"series": "precipitation_probability", "unit": "%", "points": points}
            data["missing"] = points.count(None)
            return {"content": [], "structuredContent": data}
        """,
    ),
    7: Exercise(
        _stock,
        [
            "Two things are needed: an annotation, and a handler that does not block.",
            "`await asyncio.to_thread(count_cars, city)` runs a blocking function in a thread.",
        ],
        """
        def make_stock_tool(count_cars):
            read_only = ToolAnnotations(readOnlyHint=True)

            @tool("stock", "Count the cars in a city.", {"city": str}, annotations=read_only)
            async def stock(args):
                cars = await asyncio.to_thread(count_cars, args["city"])
                return text_result(f"{cars} cars")

            return stock
        """,
    ),
    8: Exercise(
        _permissions,
        [
            "`tools` decides which built-in tools are visible. `allowed_tools` does not hide any.",
            "The server's key is shop. A wildcard must name its server.",
        ],
        """
        reader = {"tools": ["Read", "Grep"], "allowed_tools": ["mcp__shop__*"]}
        """,
        seconds=30,
    ),
}
