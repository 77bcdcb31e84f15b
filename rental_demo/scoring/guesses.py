"""What a model must guess about a parameter.

Most names say enough, so a missing description is no finding. It takes a name that raises a
question, such as `timeout`, and a definition with no answer to it, such as "seconds".
"""

import re
from collections.abc import Iterator

from rental_demo.base.language import tr
from rental_demo.base.schemas import parts, types, walk, without_null
from rental_demo.base.text import fold
from rental_demo.base.wire import Json
from rental_demo.scoring.findings import Finding
from rental_demo.scoring.questions import FIXES, QUESTIONS, Question
from rental_demo.scoring.words import all_words, stems

SETTLE_ALL = {"enum", "const", "pattern", "examples", "example", "$ref", "allOf", "oneOf", "anyOf"}
# Text with one of these does more than name a value: it lists, shows or points to something.
SHOWS = re.compile(r"""[\d,:;(|/'"`={<]|\b(or|from|see|like|name|code|hoac)\b""")
# An example, a pointer, a list of values, or another script than the Latin one (in folded text)
BEYOND_RULES = re.compile(
    r"""example|e\.g|vi du|\bsee\b|\b(ver|xem) \w+_|['"`], ['"`]|\w ?\| ?\w|[^\W\x00-\x7f]"""
)
LIST = re.compile(r"[,/]|\bor\b|\n\s*[-*]")
LONG = 400  # characters
PADDING = stems("filter by optional new specific")


def guesses(tool: Json) -> Iterator[Finding]:
    schema, description = tool["input_schema"], fold(tool.get("description", ""))
    if len(description) > LONG or BEYOND_RULES.search(description):
        return  # the answers may be there, in words that these rules cannot follow
    text = " ".join([description, *map(_text, parts(schema))])
    has_list = bool(LIST.search(description))
    unanswered = [
        q for q in QUESTIONS if not (re.search(q.answer, text) or (q.listable and has_list))
    ]
    shown = {key for example in tool.get("input_examples") or [] for key in example}
    for path, key, field in _parameters(schema):
        is_top = path == f"input_schema.properties.{key}"
        is_optional = is_top and key not in schema.get("required", [])
        asked = [q for q in unanswered if (is_top or q.nested) and not (is_optional and q.mild)]
        question = next((q for q in asked if _raises(q, key, field)), None)
        if question and key not in shown and not _explained(key, field, tool):
            detail, fix = tr(question.detail, name=key), tr(FIXES[question.kind])
            yield Finding(question.kind, tool["name"], detail, fix, path)


def _parameters(schema: Json) -> Iterator[tuple[str, str, Json]]:
    """Path, name and schema. Optional parts of nested objects are left out: few calls use them."""
    for path, part in walk(schema, "input_schema"):
        required = set(part.get("required", []))
        for key, field in part.get("properties", {}).items():
            if isinstance(field, dict) and (part is schema or key in required):
                yield f"{path}.properties.{key}", key, without_null(field)


def _text(part: Json) -> str:
    """Where an answer may be: `use_radians` gives the unit of the `angle` beside it."""
    named = all_words(" ".join([*part.get("properties", {}), str(part.get("default", ""))]))
    return " ".join([fold(part.get("description", "")), *named])


def _raises(question: Question, key: str, field: Json) -> bool:
    if _type(field) not in question.types.split() or field.keys() & SETTLE_ALL:
        return False
    name = " ".join(all_words(key))
    return (
        bool(re.search(rf"\b({question.names})$", name))
        and not re.search(rf"\b({question.unless})\b", name)
        and all(field.get(keyword) in (None, "") for keyword in question.settled_by.split())
    )


def _explained(key: str, field: Json, tool: Json) -> bool:
    """Its description does more than say its name again, or the tool's description goes into it."""
    description = fold(tool.get("description", ""))
    name = "[ _-]?".join(all_words(key)).removesuffix("s") + "(?:e?s)?"
    # A docstring's entry, as in "timeout (int): How long to wait", ends where the next begins.
    entry = re.search(rf"(?s)\b{name}(?: \(.*?\))?:(.*?)(?:\n\s*\w+(?: \(.*?\))?: |$)", description)
    about = fold(field.get("description", "")) + (entry[1] if entry else "")
    news = stems(about) - stems(key) - stems(tool["name"]) - PADDING
    if len(news) > 1 or SHOWS.search(about) or BEYOND_RULES.search(about):
        return True
    after_mentions = re.findall(rf"\b{name}\b(?: \(.*?\):|:)?(.*)", description)
    return any(map(SHOWS.search, after_mentions))


def _type(field: Json) -> str:
    """Its one type. 'object' and 'list' are those with nothing said of their contents."""
    kind = " ".join(k for k in types(field) or ["any"] if k != "null")
    contents = ("properties", "patternProperties", "prefixItems")
    if any(map(field.get, contents)) or field.get("additionalProperties", {}) not in ({}, True):
        return ""
    if kind == "array":
        items = field.get("items", {})
        is_open = isinstance(items, dict) and not items.keys() & {"description", *SETTLE_ALL}
        return "list" if is_open and _type(items) in ("any", "object") else ""
    return kind
