"""Score the practice model: `uv run python tests/model_score.py`, with `--pin` to keep the result.

The cases are model-labelled. Once a held-out file has guided a change, move it to `tuned`.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from rental_demo.base.wire import blocks, digest
from rental_demo.practice.model import respond

CASES = Path(__file__).parent / "cases"
MISSES = CASES / "misses.json"  # by digest, so that nobody has to read a held-out case
FOLDERS = ("held_out", "tuned", "traps")


def comparable(calls):
    """Order, letter case and 3 against 3.0 do not count."""
    text = json.dumps([[call["name"], call["input"]] for call in calls]).lower()
    return sorted(json.dumps(call, sort_keys=True) for call in json.loads(text, parse_int=float))


def verdicts(folder):
    """Each case's digest, prompt and verdict. Doing only part of what was asked is wrong."""
    for path in sorted((CASES / folder).glob("*.json")):
        data = json.loads(path.read_text(encoding="utf-8"))
        for case in data["cases"]:
            messages = [{"role": "user", "content": case["prompt"]}]
            request = {"system": data["system"], "tools": data["tools"], "messages": messages}
            made = comparable(blocks(respond(request), "tool_use"))
            missed = "wrong" if made else "declined"
            verdict = "right" if made == comparable(case["expect"]) else missed
            yield digest([path.name, case["prompt"]])[:12], case["prompt"], verdict


if __name__ == "__main__":
    misses = {}
    for folder in FOLDERS:
        results = list(verdicts(folder))
        counts = Counter(verdict for *_, verdict in results)
        shares = [f"{counts[v] / len(results):.1%} {v}" for v in ("right", "declined", "wrong")]
        print(f"{folder}: {len(results)} cases, {', '.join(shares)}")
        misses |= {key: verdict for key, _, verdict in results if verdict != "right"}
    if "--pin" in sys.argv:
        MISSES.write_text(json.dumps(misses, indent=0, sort_keys=True) + "\n", encoding="utf-8")
