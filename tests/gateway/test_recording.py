"""Recordings: nothing paid for is lost, and no answer goes to another question."""

import json
from pathlib import Path

import httpx
import pytest
from helpers import DICE, HELLO, THROW, ask_agent, create, dice_server, post, request
from starlette.responses import JSONResponse
from upstream import KEY, talkative

import rental_demo
from rental_demo import SetupError
from rental_demo.base.wire import ApiError, blocks, text_of
from rental_demo.gateway.recording_files import Writer
from rental_demo.practice import api

WEATHER = {"latitude": 12, "longitude": 108, "current": "temperature_2m"}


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
    lab = rental_demo.start("replay", model="claude-opus-5-6")
    create(model=lab.model, tools=[DICE], messages=[THROW])
    assert lab.exchanges[-1].source == "unrecorded"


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


def say(upstream, text=None):
    """Have the upstream answer in these words, or in new ones each time."""

    def respond(sent):
        content = blocks(text or f"wording {len(upstream.seen)}")
        return JSONResponse(api.message(sent, content, "end_turn"))

    upstream.respond = respond


def user(*texts):
    return {"role": "user", "content": [{"type": "text", "text": text} for text in texts]}


def ask(lab, **parts):
    """The reply's words, and who gave them."""
    reply = post(lab, json=request(**parts)).json()
    return text_of(reply.get("content")), lab.exchanges[-1].source


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "Your credit balance is too low to access the Anthropic API."),
        (400, "A refusal about the account that nobody has seen before."),
        (401, "API key is invalid."),
    ],
)
def test_a_failure_never_replaces_a_good_answer(upstream, status, message):
    say(upstream, "Good")
    ask(rental_demo.start("live", recording="tape"))
    upstream.respond = lambda _: JSONResponse(ApiError(message, status).body, status)
    ask(rental_demo.start("live", recording="tape"))
    lab = rental_demo.start("replay", recording="tape")
    assert [ask(lab), ask(lab)] == [("Good", "replay")] * 2


def test_only_a_refusal_of_the_request_itself_is_recorded(upstream):
    lab = rental_demo.start("live", recording="tape")
    for text in ("Schema is too complex", "Your credit balance is too low"):
        upstream.respond = lambda _, text=text: JSONResponse(ApiError(text).body, 400)
        ask(lab, messages=[user(text)])
    assert lab.gateway.log.totals.failed == 1
    lab = rental_demo.start("replay", recording="tape")
    assert ask(lab, messages=[user("Schema is too complex")]) == ("", "replay")
    assert ask(lab, messages=[user("Your credit balance is too low")])[1] == "unrecorded"
    assert lab.gateway.log.totals.unrecorded == 1


def test_a_failing_disk_costs_no_reply(upstream, tmp_path):
    say(upstream, "Paid for")
    lab = rental_demo.start("live", recording="tape")
    (tmp_path / "tape").rmdir()
    (tmp_path / "tape").touch()
    assert ask(lab) == ("Paid for", "live")
    assert "cannot be saved" in repr(lab.trace())
    (tmp_path / "tape").unlink()
    assert ask(rental_demo.start("replay", recording="tape")) == ("Paid for", "replay")


def test_two_writers_lose_nothing_and_mend_a_torn_line(tmp_path):
    writers = [Writer(tmp_path, "lesson"), Writer(tmp_path, "lesson")]
    for number in range(4):
        writer = writers[number % 2]
        writer.keep({"n": number})
        writer.save()
        with writer.path.open("ab") as file:
            file.write(b'{"half')
    assert [writer.path.read_bytes() for writer in writers] == [
        b'{"n": 0}\n{"n": 2}\n{"half',
        b'{"n": 1}\n{"n": 3}\n{"half',
    ]


def test_a_recording_cut_short_by_a_crash_gives_what_it_has(upstream, tmp_path):
    say(upstream, "Đà Lạt \u2028")
    lab = rental_demo.start("live", recording="tape")
    ask(lab)
    ask(lab, max_tokens=7)
    (file,) = (tmp_path / "tape").iterdir()
    file.write_bytes(file.read_bytes()[:-30])
    lab = rental_demo.start("replay", recording="tape")
    assert [ask(lab)[1], ask(lab, max_tokens=7)[1]] == ["replay", "unrecorded"]


def test_conversations_that_open_alike_all_replay(upstream):
    def talk(lab, follow_up, opening_reply=""):
        reply = {"role": "assistant", "content": opening_reply or ask(lab)[0]}
        return ask(lab, messages=[HELLO, reply, user(follow_up)])

    say(upstream)
    recorded = [talk(rental_demo.start("live", recording="tape"), city)[0] for city in "AB"]
    for city, answer in zip("AB", recorded, strict=True):
        assert talk(rental_demo.start("replay", recording="tape"), city) == (answer, "replay")
    lab = rental_demo.start("replay", recording="tape")
    assert talk(lab, "A", "Words that the model never said")[1] == "unrecorded"


def test_an_answer_goes_to_no_other_question(upstream):
    def noting(value):
        call = {"type": "tool_use", "id": "a", "name": "note", "input": {"cache_control": value}}
        result = {"type": "tool_result", "tool_use_id": "a", "content": "ok"}
        return [
            HELLO,
            {"role": "assistant", "content": [call]},
            {"role": "user", "content": [result]},
        ]

    pairs = [
        ("messages", [user("Huế", "Hà Nội")], [user("Hà Nội", "Huế")]),
        ("messages", [user("<system-reminder>\na", "?")], [user("<system-reminder>\nb", "?")]),
        ("messages", [user(str(Path.cwd()))], [user("${folder}")]),
        ("messages", noting(1), noting(2)),
        ("messages", *([HELLO, {"role": "system", "content": rule}] for rule in "ab")),
        ("thinking", {"type": "disabled"}, {"type": "adaptive"}),
        ("model", "claude-sonnet-5-6", "claude-opus-5-6"),
        ("stop_sequences", ["a"], ["b"]),
    ]
    say(upstream)
    lab = rental_demo.start("live", recording="tape")
    recorded = [ask(lab, **{name: value})[0] for name, value, _ in pairs]
    lab = rental_demo.start("replay", recording="tape")
    for (name, value, other), answer in zip(pairs, recorded, strict=True):
        assert ask(lab, **{name: other})[1] == "unrecorded", other
        assert ask(lab, **{name: value}) == (answer, "replay")


def test_made_up_weather_is_never_credited(upstream):
    def trace_after(lab, *latitudes):
        for latitude in latitudes:
            httpx.get(lab.weather_url, params=WEATHER | {"latitude": latitude}, verify=False)
        ask(lab)
        return repr(lab.trace())

    assert "Open-Meteo.com" in trace_after(rental_demo.start("live", recording="tape"), 12)
    lab = rental_demo.start("replay", recording="tape")
    real, made_up, both = trace_after(lab, 12), trace_after(lab, 21), trace_after(lab, 12, 21)
    assert "Open-Meteo.com" in real and "made up" not in real
    assert "Open-Meteo.com" not in made_up and "made up" in made_up
    assert "Open-Meteo.com" in both and "made up" in both
    assert "Open-Meteo.com" not in trace_after(lab)
