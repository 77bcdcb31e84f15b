"""Exercise 10 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(10, constants=["lab", "FORCEABLE"])


def test_the_solution_passes(lab):
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("MODELS[model].forcing", "True", "400"),
        ("MODELS[model].forcing", "False", "accepts forcing"),
        ('"auto"} | one_call', '"auto"}', "several calls"),
    ],
)
def test_mistakes_fail(lab, old, new, words):
    answers.fails(old, new, words)
