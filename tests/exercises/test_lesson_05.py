"""Exercise 5 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(5, constants=["IMAGE_TYPES"])


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("image_block(data, mime_type)", 'image_block(data, "image/png")', "image/jpeg"),
        ("mime_type not in IMAGE_TYPES", "mime_type is None", "car.bmp"),
        ("in IMAGE_TYPES", 'in ("image/png", "image/jpeg", "image/gif")', "car.webp"),
        ("not in IMAGE_TYPES", 'in (None, "image/bmp")', "car.tiff"),
        (
            "mime_type = None",
            'mime_type = "image/webp" if data[:4] == b"RIFF" else None',
            "note.wav",
        ),
        ("except OSError", "except ValueError", "raised"),
        (", is_error=True", "", "Return is_error"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "Image.open(io.BytesIO(data)).get_format_mimetype()",
            "Image.MIME[Image.open(io.BytesIO(data)).format]",
        ),
        ("[image_block", "[{'type': 'text', 'text': 'Here'}, image_block"),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
