"""Staged events."""

import anthropic
import pytest
from helpers import request as body


@pytest.mark.parametrize("bad", [{}, {"event": "flood"}, {"event": 429, "tool": "x"}])
def test_a_bad_cue_lists_the_good_ones(lab, bad):
    with pytest.raises(ValueError, match="pause_turn"):
        lab.cue(**bad)


@pytest.mark.parametrize("status", [401, 429, 500, 529])
def test_a_staged_error_happens_once(lab, status):
    client = anthropic.Anthropic(max_retries=0)
    lab.cue(status)
    with pytest.raises(anthropic.APIStatusError) as caught:
        client.messages.create(**body())
    assert caught.value.status_code == status
    assert "staged" in repr(lab.trace())
    assert client.messages.create(**body()).stop_reason == "end_turn"
