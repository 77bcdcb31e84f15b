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
        ("mime_type not in IMAGE_TYPES", "mime_type is None", "BMP"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
