"""Advice on definitions that work, but that leave a model to guess."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rental_demo.base.language import tr
from rental_demo.base.schemas import follow, parts, walk
from rental_demo.base.text import fold, shorten
from rental_demo.base.wire import Json, short_name
from rental_demo.scoring.findings import Finding

SHORT_DESCRIPTION = 8  # words. A longer one has had room to set its tool apart
SMALL_SET = 7  # so few tools are hard to confuse, with or without prefixes

FILLER = {"a", "an", "the", "this", "tool", "for", "of"}
LINKS = {
    "all",
    "to",
    "in",
    "on",
    "from",
}  # they explain little, yet tell "copy to" from "copy from"
SYNONYMS = {
    "search": "find", "lookup": "find", "fetch": "get", "retrieve": "get", "show": "get",
    "remove": "delete", "edit": "update", "modify": "update", "idx": "index",
}  # fmt: skip
VERBS = {
    "add", "calculate", "cancel", "check", "create", "delete", "find", "get", "list", "read", "run",
    "send", "set", "update", "write", "dat", "ds", "huy", "lay", "tim", "tinh", "tra", "xem",
}  # fmt: skip
# A parameter's name that ends in one of these says enough: issue_number, appPath, width_cm.
CUSTOMARY = """
    args author body branch comment content count cursor database depth description dir directory
    email env file filename host id input key keyword label limit lines message ms name namespace
    note number offset output owner page password path pid port prompt query reason repo results
    seconds sheet size skip sql subject tag task text title token topic uid uri url username value
    cm db mm px str
"""
ANY_VALUE = {"value", "content", "data"}  # these may have no type on purpose
# A bare "type" is a choice, but a mime_type or a resource_type is often open-ended.
NAMES_CHOICE = re.compile(r"^(type|kind)$|\bloai\b|\b(status|mode|action)$")
DESTROYS = {"delete", "cancel", "xoa", "huy"}
DATE_WORDS = {"date", "day", "ngay"}
TYPING = {"type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf", "properties"}
NARROWING = {"enum", "const", "format", "pattern", "examples", "anyOf", "oneOf", "allOf", "$ref"}
SHOWS_DATE_FORM = re.compile(r"(?i)yy|\biso|rfc|\d")
GIVES_EXAMPLES = re.compile(r"(?i)e\.g|example|such as|\blike\b|\betc\b|\b(good|bad):")
QUOTED = r"""['"`][\w-]+['"`]"""
LISTS_CHOICES = re.compile(
    rf"(?i)\b(?:one of|either):? {QUOTED}|[:(] ?{QUOTED}(?:, {QUOTED})*,? or {QUOTED}[.)]"
)


def _all_words(text: str) -> list[str]:
    """'getUser_v2' -> ['get', 'user', 'v2']. A script with no spaces is cut into short runs."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return re.findall(r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0eff]{1,4}|[^\W_]+", fold(spaced))


def words(text: str) -> list[str]:
    return [SYNONYMS.get(word, word) for word in _all_words(text) if word not in FILLER]


def advice(tool: Json) -> Iterator[Finding]:
    name, description, schema = tool["name"], tool.get("description", ""), tool["input_schema"]
    said = _stems(description)
    bare = [
        key
        for key, field in schema.get("properties", {}).items()
        if isinstance(field, dict) and _bare(field, schema) and not _plain(key, said)
    ]
    # "List all members" is enough for a simple, harmless tool with no parameter left to guess.
    simple = len(schema.get("properties", {})) < 3 and DESTROYS.isdisjoint(words(description))
    too_short = len(_all_words(description)) < (2 if simple else 4)
    if too_short or (bare and _thin(description, short_name(name))):
        text = shorten(" ".join(description.split()), 80)
        detail = tr('It says only "{text}"', text=text) if text else tr("There is none.")
        fix = tr("Write three or more sentences: what it does, when to use it, and its limits.")
        yield Finding("thin description", name, detail, fix, "description")

    if bare:
        fix = tr("Give each parameter a description, with an example of its form.")
        yield Finding(
            "undescribed parameter", name, ", ".join(bare), fix, "input_schema.properties"
        )

    texts = [description, *(part.get("description", "") for part in parts(schema))]
    dates_shown = any(re.search(r"(?i)yyyy|\biso", text) for text in texts)
    for path, part in walk(schema, "input_schema"):
        for key, field in part.get("properties", {}).items():
            if isinstance(field, dict) and (detail := _looseness(key, field, dates_shown)):
                fix = tr("Give each value a type, a fixed choice an enum, and a date a format.")
                yield Finding("loose schema", name, detail, fix, f"{path}.properties.{key}")


def _thin(description: str, name: str) -> bool:
    """It has very few words, or says little but the name again."""
    said = _stems(description)
    new = said - _stems(name)
    return len(_all_words(description)) < 5 or not new or (len(said) < 4 and len(new) < 2)


@lru_cache(maxsize=256)
def _stems(text: str) -> frozenset[str]:
    """The first letters are enough to see that "Lists" repeats "list"."""
    return frozenset(word.removesuffix("s")[:5] for word in words(text) if word not in LINKS)


def _plain(key: str, said: frozenset[str]) -> bool:
    """Its name is a customary one, or the tool's description uses the same words."""
    return _stems(key) <= said or _stems(_all_words(key)[-1]) <= _stems(CUSTOMARY)


def _bare(field: Json, schema: Json) -> bool:
    """Nothing in it, or in what it refers to, says what the value means."""
    inside = list(parts(field))
    inside += [follow(part["$ref"], schema) or {} for part in inside if "$ref" in part]
    return not any(
        part.get("description", "").strip()
        or part.keys() & {"enum", "const", "format", "properties"}
        or part.get("type") == "boolean"  # a switch is explained by its name
        for part in inside
    )


def _looseness(key: str, field: Json, dates_shown: bool) -> str:
    about, named = field.get("description", ""), words(key)
    if not (field.keys() & TYPING or about or key in ANY_VALUE):
        return tr("{name} has no type.", name=key)
    if field.get("type") == "array" and not (
        field.get("items") or field.get("prefixItems") or about
    ):
        return tr("{name} does not say what the list holds.", name=key)
    if field.get("type") != "string" or field.keys() & NARROWING:
        return ""
    lists_choices = LISTS_CHOICES.search(about) and not GIVES_EXAMPLES.search(about)
    if lists_choices or (NAMES_CHOICE.search(" ".join(named)) and not about):
        return tr("{name} looks like a fixed choice, and has no enum.", name=key)
    if DATE_WORDS & set(named) and not (dates_shown or SHOWS_DATE_FORM.search(about)):
        return tr("{name} has no format.", name=key)
    return ""


def twins(tools: Iterable[Json]) -> Iterator[Finding]:
    """Tools with the same name or description in other words, or with one more word in it."""
    tools = list(tools)
    first: dict[tuple[str, ...], Json] = {}
    for tool in tools:
        for sign in _signs(tool)[:2]:
            first.setdefault(sign, tool)
    for tool in tools:
        for sign in _signs(tool):
            other = first.get(sign, tool)
            if len(sign) > 1 and other is not tool and not _set_apart(tool, other):
                detail = tr("It reads much like {other}.", other=other["name"])
                fix = tr("Merge them, or say in each description when to use the other.")
                yield Finding("near twins", tool["name"], detail, fix, sign[0])
                break


def _signs(tool: Json) -> list[tuple[str, ...]]:
    """Its name's words, its description's, and those without the second: 'Find [free] cars'."""
    said = words(tool.get("description", ""))
    named = [word for word in words(tool["name"]) if not re.fullmatch(r"v\d+", word)]
    shorter = [("description", said[0], *said[2:])] if 2 < len(said) <= SHORT_DESCRIPTION else []
    # "usd_to_eur" and "eur_to_usd" differ only in their order, so only a verb may change places.
    return [
        ("name", *sorted(named, key=lambda w: w not in VERBS)),
        ("description", *said),
        *shorter,
    ]


def _set_apart(one: Json, other: Json) -> bool:
    """One names the other, or their descriptions have little in common: git_show and git_fetch."""
    shorter, longer = sorted(
        (_stems(tool.get("description", "")) for tool in (one, other)), key=len
    )
    return len(shorter & longer) < len(shorter) / 2 or _names(one, other) or _names(other, one)


def _names(tool: Json, other: Json) -> bool:
    """Does its description name the other tool? A name of one plain word needs quotes."""
    name = re.escape(short_name(other["name"]))
    edge = r"\b" if len(_all_words(name)) > 1 else "['\"`]"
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
