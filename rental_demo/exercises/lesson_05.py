"""The exercise of lesson 05."""

import base64
import io
from typing import Any

from PIL import Image

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import blocks, text_of
from rental_demo.exercises.checking import Exercise, call, expect
from rental_demo.exercises.trials import as_result

NOT_PICTURES = {
    "page.html": b"<h1>Sign in to see this PNG</h1>",
    "logo.svg": b'<svg xmlns="http://www.w3.org/2000/svg"/>',
    "note.wav": b"RIFF$\0\0\0WAVEfmt ",  # it starts as a WebP file does
    "empty.txt": b"",
}


async def _image(answer: Any) -> str:
    for kind in ("png", "jpeg", "gif", "webp"):
        data = _picture(kind)
        result = as_result(await call(answer, data, shown=f"<car.{kind}>"))
        images = blocks(result["content"], "image")
        expect(
            len(images) == 1 and not result.get("is_error"),
            tr("Claude reads this format. Return one image block, and no error."),
        )
        expect(
            images[0].get("data") == base64.b64encode(data).decode(),
            tr("data must be the base64 of the bytes, as a str, with no data: prefix."),
        )
        expect(
            images[0].get("mimeType") == f"image/{kind}",
            tr("mimeType must be {type}. It says how to read the bytes.", type=f"image/{kind}"),
        )
    others = NOT_PICTURES | {f"car.{kind}": _picture(kind) for kind in ("bmp", "tiff")}
    for name, data in others.items():
        result = as_result(await call(answer, data, shown=f"<{name}>"))
        expect(
            result.get("is_error")
            and text_of(result["content"])
            and not blocks(result["content"], "image"),
            tr("Claude cannot look at this file. Return is_error, with only a text that says why."),
        )
    return tr("It labels each image by its bytes, and refuses what Claude cannot look at.")


def _picture(kind: str) -> bytes:
    Image.new("RGB", (2, 2), "red").save(file := io.BytesIO(), kind)
    return file.getvalue()


EXERCISE = Exercise(
    _image,
    [
        translatable(
            "Image.open(io.BytesIO(data)).get_format_mimetype() reads the type from the bytes."
        ),
        translatable("Image.open raises OSError when the bytes are no picture at all."),
        translatable(
            "Pillow reads more formats than Claude does. Compare the type with IMAGE_TYPES."
        ),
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
