"""Recordings: nothing paid for is lost, and no answer goes to another question."""

import json

import httpx
import pytest
from helpers import DICE, THROW, ask_agent, create, dice_server, request
from upstream import KEY, talkative

import rental_demo
from rental_demo import SetupError
from rental_demo.practice import api

WEATHER = {"latitude": 12, "longitude": 108, "current": "temperature_2m"}


def test_live_weather_is_credited(live):
    assert httpx.get(live.weather_url, params=WEATHER).json()["elevation"] == 1500
    create()
    assert "Open-Meteo.com" in repr(live.trace())


async def test_a_recording_replays_with_no_upstream(upstream, tmp_path):
    async def rehearse(lab):
        return [
            create(tools=[DICE], messages=[THROW]).to_dict(),
            (await ask_agent(lab.options(**dice_server()), f"Throw 3 dice {lab.site_url}")).result,
            httpx.get(lab.weather_url, params=WEATHER).json(),
        ]

    upstream.style = talkative
    lab = rental_demo.start("live", recording="tape")
    recorded = await rehearse(lab)
    lab.stop()
    upstream.stop()
    (file,) = (tmp_path / "tape").iterdir()
    text = file.read_text(encoding="utf-8")
    assert json.loads(text.splitlines()[0])["version"] == 2
    assert not any(private in text for private in (KEY, lab.url, tmp_path.name, lab.folder.name))

    lab = rental_demo.start("replay", recording="tape")
    assert await rehearse(lab) == recorded
    assert f"replay: {lab.model}, recorded on 20" in repr(lab.trace())
    create()
    assert "not in the recording: practice model, not Claude" in repr(lab.trace())


def test_a_version_1_recording_still_opens(upstream, tmp_path):
    """Instructors keep recordings, so neither the format nor the keys in it may drift."""
    message = api.message(request(), [{"type": "text", "text": "Recorded"}], "end_turn")
    answer = {"date": "2027-01-01", "status": 200, "body": message}
    stored = {"version": 1, "answers": {"245d639e755d3c4f625cd553": [answer]}}
    (tmp_path / "recording").mkdir()
    (tmp_path / "recording" / "a.json").write_text(json.dumps(stored), encoding="utf-8")
    rental_demo.start("replay")
    assert create(tools=[DICE], messages=[THROW]).content[0].text == "Recorded"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "found no recording"),
        ('{"version": 1, "answ', "damaged"),
        ("[]", "damaged"),
        ('{"version": 1, "answers": {"a": [{"status": 200}]}}', "damaged"),
        ('{"version": 3}', "Upgrade"),
    ],
)
def test_a_bad_recording_says_so(upstream, tmp_path, text, message):
    (tmp_path / "recording").mkdir()
    if text:
        (tmp_path / "recording" / "a.json").write_text(text, encoding="utf-8")
    with pytest.raises(SetupError, match=message):
        rental_demo.start("replay")
