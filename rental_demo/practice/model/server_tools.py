"""Tools that run on the API's side: a search of some made-up pages, and tool search."""

import base64
import re
from urllib.parse import urlsplit

from rental_demo.base.wire import Json, blocks, blocks_in, to_json, turns
from rental_demo.practice.model.candidates import Sentence
from rental_demo.practice.model.choosing import topics
from rental_demo.practice.model.reading import loaded_tools
from rental_demo.practice.model.words import termset

# address: (title, text). The .example domain is reserved, so none of these can ever exist.
PAGES = {
    "https://roads.example/da-lat": (
        "Road conditions near Đà Lạt",
        "The pass road to Đà Lạt is open. Expect fog before 8:00 and road works at kilometer 12.",
    ),
    "https://events.example/da-lat": (
        "Events in Đà Lạt this weekend",
        "A flower market fills the lake shore on Saturday. The centre closes to cars at 18:00.",
    ),
    "https://fuel.example/prices": (
        "Fuel prices this week",
        "Petrol costs 21,500 VND a liter this week, and diesel costs 19,000 VND.",
    ),
    "https://driving.example/licence": (
        "Driving licence rules for visitors",
        "The rental desk asks visitors for a passport and a licence that is valid here.",
    ),
}
HITS = 5


def _offered(request: Json, family: str) -> Json | None:
    return next(
        (t for t in request.get("tools", []) if str(t.get("type")).startswith(family)), None
    )


def _use(request: Json, name: str, arguments: Json) -> Json:
    number = len(blocks_in(turns(request), "server_tool_use")) + 1
    call_id = f"srvtoolu_practice_{number:02}"
    return {"type": "server_tool_use", "id": call_id, "name": name, "input": arguments}


def search_web(request: Json, question: str) -> list[Json]:
    if not (tool := _offered(request, "web_search_")):
        return []
    call = _use(request, "web_search", {"query": question})
    return [call, *_found(tool, call)]


def resume(request: Json) -> list[Json]:
    """Finish the search that a paused turn left open."""
    tool, last = _offered(request, "web_search_"), blocks(turns(request)[-1]["content"])[-1:]
    return _found(tool, last[0]) if tool and blocks(last, "server_tool_use") else []


def _found(tool: Json, call: Json) -> list[Json]:
    def within(url: str, domains: list[str]) -> bool:
        return any(f".{urlsplit(url).hostname}".endswith(f".{domain}") for domain in domains)

    wanted = termset(str(call["input"].get("query"))[:4000])
    scores = {
        url: len(wanted & termset(" ".join(page)))
        for url, page in PAGES.items()
        if not within(url, tool.get("blocked_domains") or [])
        and within(url, tool.get("allowed_domains") or ["example"])
    }
    urls = sorted((url for url in scores if scores[url] > 1), key=lambda url: -scores[url])
    pages = [
        {
            "type": "web_search_result",
            "url": url,
            "title": f"[Made up] {PAGES[url][0]}",
            "encrypted_content": base64.b64encode(url.encode()).decode(),
            "page_age": None,
        }
        for url in urls
    ]
    text = f"From a made-up page: {PAGES[urls[0]][1]}" if urls else "No made-up page covers that."
    result = {"type": "web_search_tool_result", "tool_use_id": call["id"], "content": pages}
    return [result, {"type": "text", "text": text}]


def search_tools(request: Json, said: Sentence) -> list[Json]:
    """Look through the deferred tools. Both kinds of search rank by shared words here."""
    if not (tool := _offered(request, "tool_search_tool_")):
        return []
    about, loaded = topics(said).keys(), {t.get("name") for t in loaded_tools(request)}
    scores = {
        hidden["name"]: 2 * len(about & termset(hidden["name"]))
        + len(about & termset(to_json(hidden)[:4000]))
        for hidden in request["tools"]
        if "input_schema" in hidden and hidden.get("name") not in {None, *loaded}
    }
    names = sorted((name for name in scores if scores[name]), key=lambda name: -scores[name])[:HITS]
    keywords = [said.text[word.start : word.end] for word in said.words if not word.filler]
    if "regex" in tool["type"]:
        arguments = {"pattern": "|".join(map(re.escape, keywords[:10]))}
    else:
        arguments = {"query": " ".join(keywords)[:500]}
    call = _use(request, str(tool.get("name")), arguments)
    references = [{"type": "tool_reference", "tool_name": name} for name in names]
    found = {"type": "tool_search_tool_search_result", "tool_references": references}
    return [call, {"type": "tool_search_tool_result", "tool_use_id": call["id"], "content": found}]
