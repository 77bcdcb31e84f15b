"""Exercise 17 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(17)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("servers + tools", "tools + servers"),
        ("servers + tools", "[*{*servers, *tools}]"),
    ],
)
def test_right_answers_pass(old, new):
    answers.passes(old, new)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("servers + tools", "servers", "can still have a tool left out"),
        ("servers + tools", "tools", "Look at every server"),
        ("servers + tools", "servers or tools", "the servers and the tools"),
        ("servers + tools", "servers + tools or None", "return an empty list"),
        ("servers + tools", 'servers + [*{*needed} ^ {*init["tools"]}]', "A tool more"),
        ('!= "connected"', '== "failed"', "Only a connected server"),
        ('init["mcp_servers"]', 'init["mcp_servers"][:1]', "Look at every server"),
        ('s["name"] for', "s for", "a list of names"),
        ('not in init["tools"]', 'not in str(init["tools"])', "whole names"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
