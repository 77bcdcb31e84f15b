"""Views: text stays text, and a trace is the same on every run."""

from html.parser import HTMLParser

from helpers import DICE, THROW, ask_agent, create, dice_server
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rental_demo
from rental_demo import review
from rental_demo.approval import Request
from rental_demo.base.exchange import Exchange
from rental_demo.display.comparison import comparison
from rental_demo.display.html import picture
from rental_demo.display.scores import Outcome, Scores
from rental_demo.display.trace import trace
from rental_demo.tools import Tool
from rental_demo.views.charts import bars, timeline
from rental_demo.views.staff import Card

nasty = st.lists(
    st.sampled_from(
        ["<script>", "</div>", "<img src=x onerror=f()>", '"', "'", "&lt;", "$x$", "\\("]
    )
    | st.text(max_size=5),
    min_size=1,
    max_size=6,
).map(lambda parts: "x" + "".join(parts))


def structure(view):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, attributes))
    parser.feed(view._repr_html_())
    return tags


def every_view(text, mask):
    call = {"type": "tool_use", "id": "a", "name": text, "input": {text: text}}
    result = {"type": "tool_result", "tool_use_id": "a", "content": text, "is_error": True}
    said = [("user", text), ("assistant", [call]), ("user", [result])]
    request = {"tools": [{"name": text}], "messages": [{"role": r, "content": c} for r, c in said]}
    reply = {"model": text, "content": [{"type": "text", "text": text}], "stop_reason": text}
    yield trace([Exchange(request, 0, status=200, response=reply, source="live")], mask)
    yield comparison(text, {text: text}, {"content": reply["content"]}, result, mask)
    yield bars([(text, 1, text)])
    yield timeline([(text, 0, 1)])
    yield Scores([Outcome(text, calls=[text], note=text, sources={"live"})], text)
    yield review([DICE | {"name": f"{text} "}])
    yield picture(text, text)
    yield Card(Request(text, {}, {text: text}), Tool(text, text, {}, str), text).still()


@settings(max_examples=40)
@given(nasty)
@example('x"><b>')
async def test_any_text_stays_text(lab, text):
    mask = lab.gateway.mask
    for view, plain in zip(every_view(text, mask), every_view("x", mask), strict=True):
        assert structure(view) == structure(plain)
        assert "$" not in view._repr_html_()


def test_views_survive_an_untrusted_notebook(lab):
    create(tools=[DICE], messages=[THROW])
    html = lab.trace()._repr_html_()
    assert not any(lost in html for lost in ("<style", "<svg", "var(--"))


async def test_a_trace_is_the_same_in_another_lab_and_folder(tmp_path, monkeypatch):
    pictures = []
    for name in ("one", "thư mục"):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        lab = rental_demo.start()
        await ask_agent(lab.options(**dice_server()), f"Throw 3 dice at {lab.site_url}")
        pictures.append(lab.trace()._repr_html_())
        lab.stop()
    assert pictures[0] == pictures[1]
    assert "practice model, not Claude" in pictures[0]


def test_a_trace_holds_only_the_latest_conversation(lab):
    assert "Nothing has been sent" in repr(lab.trace())
    create(tools=[DICE], messages=[THROW])
    create()
    assert "dice" not in repr(lab.trace())
