"""The API's rules for images: their number, their size, and bytes that match their label."""

import base64
import io
import warnings
from collections.abc import Iterator

from rental_demo.base.wire import Json, blocks

MAX_IMAGE_BYTES = 10 * 1024 * 1024  # of base64
MAX_IMAGE_SIDE = 8000
MAX_IMAGES = 600


def image_problems(contents: list[list[Json]]) -> Iterator[str]:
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
