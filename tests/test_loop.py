"""The tool loop's endings."""

import anthropic
import pytest
from helpers import HELLO

from rental_demo.loop import LoopError, run_loop


@pytest.fixture
async def client(lab):
    async with anthropic.AsyncAnthropic() as client:
        yield client


@pytest.mark.parametrize(
    "stop", ["refusal", "schema_enforcement_failed", "model_context_window_exceeded"]
)
async def test_the_loop_stops_on_a_bad_ending(lab, client, stop):
    lab.cue("max_tokens")
    lab.cue(stop)
    with pytest.raises(LoopError, match=stop):
        await run_loop(client, messages := [HELLO], [], model=lab.model)
    assert messages == [HELLO]


async def test_the_loop_has_a_cap(lab, client):
    lab.cue(tool="nope", times=5)
    with pytest.raises(LoopError, match="3 turns"):
        await run_loop(client, [HELLO], [], model=lab.model, max_turns=3)
