"""Advice on definitions that work, but that leave a model to guess."""

import re
from collections.abc import Iterable, Iterator

from rental_demo.base.language import tr
from rental_demo.base.schemas import parts
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, short_name
from rental_demo.scoring.findings import Finding
from rental_demo.scoring.guesses import guesses
from rental_demo.scoring.words import all_words, stems, words

SHORT_DESCRIPTION = 3  # words. A longer one has had room to set its tool apart
FEWEST_WORDS = {"name": 1, "description": 2}  # a shorter description is thin, and no twin
SMALL_SET = 7  # so few tools are hard to confuse, with or without prefixes
MOST_SENT = 4096  # characters of a tool's description

RETIRED = re.compile(r"(?i)\W*(deprecated|decommissioned|obsolete|retired)\b")
VAGUE = {"do", "does", "it", "something", "stuff", "thing", "things", "function", "helper", "my"}
VERBS = {
    "add", "calculate", "cancel", "check", "create", "delete", "find", "get", "list", "read", "run",
    "send", "set", "update", "write", "dat", "ds", "huy", "lay", "tim", "tinh", "tra", "xem",
}  # fmt: skip


def advice(tool: Json) -> Iterator[Finding]:
    name, description = tool["name"], tool.get("description", "")
    if RETIRED.match(description):
        return
    guessed = list(guesses(tool))
    if _too_thin(tool, guessed):
        text = shorten(" ".join(description.split()), 80)
        detail = tr('It says only "{text}"', text=text) if text else tr("There is none.")
        fix = tr("Write three or more sentences: what it does, when to use it, and its limits.")
        yield Finding("thin description", name, detail, fix, "description")
    yield from guessed


def _too_thin(tool: Json, guessed: list[Finding]) -> bool:
    """A few words are enough only if no required parameter needs a guess."""
    description, required = tool.get("description", ""), tool["input_schema"].get("required", [])
    if len([word for word in words(description) if word not in VAGUE]) < 2:
        return True
    repeats_name = stems(description) <= stems(short_name(tool["name"]))
    is_bare = len(all_words(description)) < 4 or repeats_name
    return is_bare and any(found.path.rpartition(".")[2] in required for found in guessed)


def cut_short(tool: Json) -> Iterator[Finding]:
    """For a tool that reaches the model through the Agent SDK."""
    if (length := len(tool.get("description", ""))) > MOST_SENT:
        detail = tr(
            "It has {length:,} characters, and the Agent SDK sends only the first {most:,}.",
            length=length,
            most=MOST_SENT,
        )
        fix = tr("Shorten it, or move details to the parameters' descriptions, which are not cut.")
        yield Finding("long description", tool["name"], detail, fix, "description")


def twins(tools: Iterable[Json]) -> Iterator[Finding]:
    """Tools with the same name or description in other words, or with one more word in it."""
    tools = [tool for tool in tools if not RETIRED.match(tool.get("description", ""))]
    first: dict[tuple[str, ...], Json] = {}
    for tool in tools:
        for sign in _signs(tool)[:2]:
            first.setdefault(sign, tool)
    for tool in tools:
        for sign in _signs(tool):
            other = first.get(sign, tool)
            if (
                len(sign) > FEWEST_WORDS[sign[0]]
                and other is not tool
                and not _set_apart(tool, other)
            ):
                detail = tr("It reads much like {other}.", other=other["name"])
                fix = tr("Merge them, or say in each description when to use the other.")
                yield Finding("near twins", tool["name"], detail, fix, sign[0])
                break


def _signs(tool: Json) -> list[tuple[str, ...]]:
    """Its name's words, its description's, and those without the second: 'Find [free] cars'."""
    said = words(tool.get("description", ""))
    named = [word for word in words(tool["name"]) if not re.fullmatch(r"v\d+", word)]
    described = any(part.get("description") for part in parts(tool["input_schema"]))
    is_short = 2 < len(said) <= SHORT_DESCRIPTION and not described
    shorter = [("description", said[0], *said[2:])] if is_short else []
    # "usd_to_eur" and "eur_to_usd" differ only in their order, so only a verb may change places.
    return [
        ("name", *sorted(named, key=lambda w: w not in VERBS)),
        ("description", *said),
        *shorter,
    ]


def _set_apart(one: Json, other: Json) -> bool:
    """Their prefixes, their inputs or their descriptions tell a model which to use."""
    (prefix, *rest), (other_prefix, *other_rest) = (words(t["name"]) or [""] for t in (one, other))
    services = prefix != other_prefix and VERBS.isdisjoint({prefix, other_prefix})
    if services and rest and rest == other_rest:
        return True  # bed_get_plan and tap_get_plan
    inputs = [set(tool["input_schema"].get("properties", {})) for tool in (one, other)]
    each_its_own = inputs[0] - inputs[1] and inputs[1] - inputs[0]
    if each_its_own and one.get("description") != other.get("description"):
        return True
    shorter, longer = sorted((stems(tool.get("description", "")) for tool in (one, other)), key=len)
    return len(shorter & longer) < len(shorter) / 2 or _names(one, other) or _names(other, one)


def _names(tool: Json, other: Json) -> bool:
    """Does its description name the other tool? A name of one plain word needs quotes."""
    name = re.escape(short_name(other["name"]))
    edge = r"\b" if len(all_words(name)) > 1 else "['\"`]"
    return bool(re.search(edge + name + edge, tool.get("description", "")))


def prefixes(names: list[str]) -> Iterator[Finding]:
    """One finding for a whole set, if most of its names begin with a verb."""
    split = {name: words(name) or [""] for name in names}
    plain = [name for name, said in split.items() if said[0] in VERBS and said[-1] not in VERBS]
    if len(names) > SMALL_SET and len(plain) > len(names) / 2:
        detail = tr(
            "{number} names start with a verb, as {name} does.", number=len(plain), name=plain[0]
        )
        fix = tr("Start each name with the thing it works on, as in car_search.")
        yield Finding("no service prefix", tr("all tools"), detail, fix, "name")
