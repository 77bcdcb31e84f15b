"""Score the practice model: `uv run python tests/model_score.py`.

The cases were written and labelled by a model that had not seen the practice model's rules.
Once a held-out file has guided a change, move it to `tuned`.
"""

import json
from pathlib import Path

from rental_demo.base.wire import blocks
from rental_demo.practice.model import respond


def comparable(calls):
    """Order, letter case and 3 against 3.0 do not count."""
    text = json.dumps([[call["name"], call["input"]] for call in calls]).lower()
    return sorted(json.dumps(call, sort_keys=True) for call in json.loads(text, parse_int=float))


def score(folder):
    """How many replies are exactly right, how many hold a wrong call, and how many there are."""
    right = wrong = total = 0
    for path in (Path(__file__).parent / "cases" / folder).glob("*.json"):
        data = json.loads(path.read_text(encoding="utf-8"))
        for case in data["cases"]:
            messages = [{"role": "user", "content": case["prompt"]}]
            reply = respond(
                {"system": data["system"], "tools": data["tools"], "messages": messages}
            )
            made, wanted = comparable(blocks(reply, "tool_use")), comparable(case["expect"])
            right += made == wanted
            wrong += not set(made) <= set(wanted)
            total += 1
    return right, wrong, total


if __name__ == "__main__":
    for folder in ("tuned", "held_out"):
        right, wrong, total = score(folder)
        print(
            f"{folder}: {total} cases, {right / total:.1%} right, {wrong / total:.1%} wrong calls"
        )
