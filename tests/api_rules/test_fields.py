"""The tables of fields agree with the installed SDK's types. This fails when the SDK moves on."""

from typing import Annotated, Literal, NotRequired, Required, get_args, get_origin

import pytest
from anthropic import types
from anthropic.types import beta
from helpers import json_values
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pydantic import Tag
from typing_extensions import get_type_hints, is_typeddict

from rental_demo.api_rules import fields
from rental_demo.api_rules.schema import invalid
from rental_demo.api_rules.tool_fields import DEFINED_TOOLS, CustomTool
from rental_demo.scoring.slips import KEYWORDS

PLAIN = types.message_create_params.MessageCreateParamsStreaming
BETA = beta.message_create_params.MessageCreateParamsStreaming
HEADERS = {"betas", "user_profile_id", "workspace_id"}  # parameters that are not in the body


def hints(shape):
    return get_type_hints(shape, include_extras=True)


def options(kind, tag=None):
    """The objects and the literal values that a type allows, inside its unions and lists."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        tags = [note.tag for note in inner[1:] if isinstance(note, Tag)]
        yield from options(inner[0], next((t for t in tags if t not in fields.UNSAID), tag))
    elif origin is Literal:
        yield from ((value, None) for value in inner)
    elif is_typeddict(kind):
        named = hints(kind).get("type", hints(kind).get("role"))
        yield from ((name, kind) for name in [tag] * bool(tag) or literals(named) or ["object"])
    elif origin is dict and tag:
        yield tag, None
    elif origin is not dict:
        for each in inner:
            yield from options(each, tag)


def literals(kind):
    return [value for value, shape in options(kind) if shape is None]


def needed(shape, by_default):
    return {
        name
        for name, kind in hints(shape).items()
        if get_origin(kind) is Required or (by_default and get_origin(kind) is not NotRequired)
    }


def differences(ours, theirs, path):
    """Where our table goes into an object, or lists values, it has just what the SDK has."""
    ours, theirs = dict(options(ours)), dict(options(theirs))
    if ours and ours.keys() != theirs.keys():
        yield f"{path}: {sorted(ours.keys() ^ theirs.keys())}"
    for name in ours.keys() & theirs.keys():
        if ours[name] and theirs[name]:
            yield from field_differences(ours[name], theirs[name], f"{path}.{name}")


def field_differences(ours, theirs, path):
    if odd := hints(ours).keys() ^ hints(theirs).keys():
        yield f"{path} fields: {sorted(odd)}"
    if odd := needed(ours, True) ^ needed(theirs, False):
        yield f"{path} required: {sorted(odd)}"
    for name in hints(ours).keys() & hints(theirs).keys() - {"role", "input_schema"}:
        yield from differences(hints(ours)[name], hints(theirs)[name], f"{path}.{name}")


def test_the_fields_of_a_request():
    plain = {*fields.NEEDED, *fields.COUNTED, *fields.GENERATING}
    assert hints(PLAIN).keys() - HEADERS == plain
    assert hints(BETA).keys() - HEADERS == plain | set(fields.BETA_FIELDS)
    counted = hints(types.MessageCountTokensParams).keys() - HEADERS
    assert counted == {*fields.NEEDED, *fields.COUNTED}


@pytest.mark.parametrize("name", [*fields.NEEDED, *fields.COUNTED, *fields.GENERATING])
def test_what_each_field_holds(name):
    assert list(differences(hints(fields.Request)[name], hints(BETA)[name], name)) == []


def test_each_type_of_tool():
    ours = DEFINED_TOOLS | {"custom": CustomTool}
    theirs = dict(options(hints(BETA)["tools"]))
    assert ours.keys() == theirs.keys() >= dict(options(hints(PLAIN)["tools"])).keys()
    assert [d for name in ours for d in field_differences(ours[name], theirs[name], name)] == []


def test_the_comparison_notices_a_drift():
    moved = fields.typed({"text": str, "tone": str})
    found = list(differences(fields.by_type(text=moved), beta.BetaTextBlockParam, "block"))
    assert found == [
        "block.text fields: ['cache_control', 'citations', 'tone']",
        "block.text required: ['tone']",
    ]


@settings(max_examples=80)
@given(st.sampled_from(sorted(KEYWORDS - {"pattern", "patternProperties"})), json_values)
def test_a_schema_is_invalid_just_when_the_standard_says_so(keyword, value):
    schema = {"properties": {"a": {"anyOf": [{keyword: value}]}}}
    standard = Draft202012Validator(Draft202012Validator.META_SCHEMA)
    assert standard.is_valid(schema) == (not list(invalid(schema, "")))
