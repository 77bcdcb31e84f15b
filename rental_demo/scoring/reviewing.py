"""Check tool definitions: what the API would refuse, what cannot work as meant, and advice."""

import json
from collections.abc import Iterable
from typing import Any

from rental_demo.api_rules.tools import MAX_TOOLS, is_custom, tool_problems
from rental_demo.base import forms
from rental_demo.base.language import tr, translatable
from rental_demo.base.text import shorten
from rental_demo.scoring.advice import advice, cut_short, prefixes, twins
from rental_demo.scoring.contradictions import contradictions, lost_pointers
from rental_demo.scoring.findings import KINDS, Finding, Review
from rental_demo.scoring.slips import ignored_fields, slips
from rental_demo.tools import Tool

# The fix for each of the API's rules
FIXES = {
    "string_pattern_mismatch": translatable("Use 1 to 128 of a-z, A-Z, 0-9, _ and - in the name."),
    "missing": translatable("Add this field."),
    "extra_forbidden": translatable("Remove this field, or check its spelling."),
    "literal_error": translatable("Use the value that the message gives."),
    "unknown type": translatable("Use a listed type. A tool of your own needs no type."),
    "not JSON": translatable('Use only JSON values: no NaN, no sets, and "string" for str.'),
    "many": translatable("Offer fewer tools."),
    "invalid": translatable("Write this keyword's value as JSON Schema defines it."),
    "same name": translatable("Rename or remove one of the tools that share this name."),
    "property key": translatable("Use 1 to 64 of a-z, A-Z, 0-9, _ . and - in a parameter's name."),
    "top level": translatable("Move the choice inside a property."),
    "example": translatable("Make each example fit the schema."),
    "open object": translatable("Add additionalProperties: false to this object."),
    "not strict": translatable("Check it in your handler instead, or turn strict off."),
    "reference": translatable("Put the definition in $defs, and refer to it as #/$defs/Name."),
    "circular": translatable("Unroll the recursion to a fixed depth, or turn strict off."),
    "strict limit": translatable("Mark fewer tools strict, or make more parameters required."),
    "all deferred": translatable("Leave at least one tool loaded, such as the search tool."),
    "deferred mark": translatable("Move cache_control to a tool that is not deferred."),
    "cache marks": translatable(
        "Mark only the last tool. Its mark covers all the tools before it."
    ),
    "both domains": translatable("Keep only one of the two lists."),
}
ANY_FIX = translatable("Correct the part that the message names.")
AGENT_SDK_FORMS = ("@tool", "MCP", "Tool")
SCHEMA_FIELDS = {"MCP": "inputSchema", "OpenAI": "parameters"}


def review(tools: Iterable[Any]) -> Review:
    """Check tools in any form: `Tool`, `@beta_tool`, `@tool`, Messages API, MCP or OpenAI.

    Nothing is sent or run.
    """
    readings = [_read(tool) for tool in forms.each(tools)]
    listed, written_as = [r.definition for r in readings], [r.form for r in readings]
    names = [shorten(str(t.get("name") or f"tools.{i}"), 128) for i, t in enumerate(listed)]

    found: list[tuple[int | None, Finding]] = []
    for index, (rule, path, message) in tool_problems(listed):
        name = tr("all tools") if index is None else names[index]
        fix = tr(FIXES.get(rule, ANY_FIX))
        found.append((index, Finding("refused", name, message, fix, path)))

    if len(listed) > MAX_TOOLS:  # the API's rules have not looked at any of them
        return Review(len(listed), [finding for _, finding in found])

    refused = {index for index, _ in found}
    sound = {
        index: json.loads(json.dumps(tool))  # as it is sent: a tuple becomes a list
        for index, tool in enumerate(listed)
        if index not in refused and is_custom(tool)
    }
    for index, tool in sound.items():
        cut = cut_short(tool) if written_as[index] in AGENT_SDK_FORMS else ()
        found += [(index, f) for f in (*slips(tool), *contradictions(tool), *advice(tool), *cut)]
        found += [(index, f) for f in ignored_fields(tool, readings[index].ignored)]
    found += [(None, finding) for finding in twins(sound.values())]
    found += [(None, finding) for finding in lost_pointers(list(sound.values()), names)]
    # An MCP client puts the server's name before each tool's name.
    found += [(None, f) for f in prefixes([names[i] for i in sound if written_as[i] != "MCP"])]

    findings = [_worded(f, "" if index is None else written_as[index]) for index, f in found]
    return Review(len(listed), sorted(findings, key=lambda f: list(KINDS).index(f.kind)))


def _read(tool: Any) -> forms.Reading:
    return forms.Reading("Tool", tool.definition) if isinstance(tool, Tool) else forms.read(tool)


def _worded(finding: Finding, form: str) -> Finding:
    """With the path as its author wrote it, and short enough to read."""
    field, dot, rest = finding.path.partition(".")
    field = SCHEMA_FIELDS.get(form, field) if field == "input_schema" else field
    return finding._replace(
        path=shorten(field + dot + rest, 300), detail=shorten(finding.detail, 300)
    )
