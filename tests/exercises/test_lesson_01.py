"""Exercise 1 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(1)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("str(functions[call.name](**call.input))", "functions[call.name](**call.input)", "400"),
        (', "is_error": True', "", "is_error should be True"),
        ('f"{call.name} failed: {error!r}"', "str(error)", "cannot be empty"),
        ("except Exception", "except ValueError", "raised"),
        (
            "functions[call.name](**call.input))}",
            'functions[call.name](**call.input) or "")}',
            "include '0'",
        ),
        (
            "    except Exception as",
            "    except KeyError:\n"
            "            return block | {'content': f'No tool {call.name}', 'is_error': True}"
            "\n        except Exception as",
            "include 'Paris'",
        ),
        ("try:", "try:\n            functions[call.name](**call.input)", "exactly once"),
        ("call.id", "call.name", "400"),
        ("{error!r}", "", "No branch in Oslo"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{error!r}", "{type(error).__name__}: {error}"),
        ("def safe", "async def safe"),
        (
            "str(functions[call.name](**call.input))",
            "[{'type': 'text', 'text': f'{functions[call.name](**call.input)}'}]",
        ),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
