"""Exercise 15 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(15)
REVEALING = "fleet.booking(ma_don); raise ToolError("


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(ma_don: str)", "(ma_don: str, phone: str = phone)", "Take only ma_don"),
        ('row["phone"] == phone and ', "", "Send nothing"),
        ("send(phone,", 'send("0900000002",', "somebody else"),
        (" {row['plate']},", "", "holds its plate"),
        ("raise ToolError(", "return str(", "Raise a ToolError"),
        ("raise ToolError(", REVEALING, "the same words"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


def test_an_agent_sdk_tool_must_not_read_a_field_that_it_never_listed():
    source = """
    def receipt_tool(fleet, phone, send):
        @tool("don_gui", "Send a receipt.", {"ma_don": str})
        async def don_gui(args):
            row = fleet.seen_by(phone).booking(args["ma_don"])
            send(NUMBER, row["plate"])
            return {"content": [{"type": "text", "text": "Sent."}]}

        return don_gui
    """
    assert answers.check(source.replace("NUMBER", "phone")).state == "right"
    verdict = answers.check(source.replace("NUMBER", 'args.get("phone", phone)'))
    assert "somebody else" in verdict.message
