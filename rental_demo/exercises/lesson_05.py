"""The exercise of lesson 05."""

import base64
import io
from typing import Any

from rental_demo.base.wire import blocks, text_of
from rental_demo.exercises.checking import Exercise, expect, run
from rental_demo.exercises.trials import as_result


async def _image(answer: Any) -> str:
    from PIL import Image

    for kind in ("png", "jpeg", "gif"):
        Image.new("RGB", (8, 8), "red").save(file := io.BytesIO(), kind)
        result = as_result(await run(f"for a {kind} file", answer, file.getvalue()))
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
        result = as_result(await run(f"for {what}", answer, data))
        expect(
            result.get("is_error")
            and text_of(result["content"])
            and not blocks(result["content"], "image"),
            f"Claude cannot look at {what}. Return is_error, with only a text that says why.",
        )
    return "It labels each image by its bytes, and refuses what Claude cannot look at."


EXERCISE = Exercise(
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
)
