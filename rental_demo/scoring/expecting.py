"""Compare a call with what a case expects, and find the mistakes in a case itself."""

from collections.abc import Iterator
from typing import Any

from rental_demo.base.language import tr
from rental_demo.base.schemas import plain, refuses_type
from rental_demo.base.wire import Json, to_json
from rental_demo.cases import Case
from rental_demo.scoring.values import as_json, same, spellings
from rental_demo.tools import Tool


def expectation(case: Case, tools: dict[str, Tool]) -> str:
    """What a case expects of these tools, in a few words: 'refund(order="A1"); never cancel'."""
    names = [name for name in case.names if name in tools] or case.names
    first = {k: v[0] if isinstance(v, tuple) else v for k, v in as_json(case.arguments).items()}
    arguments = ", ".join(f"{key}={to_json(value)}" for key, value in first.items())
    said = [" / ".join(names) + (f"({arguments})" if arguments else "")]
    if case.forbidden:
        said.append(tr("never {names}", names=", ".join(case.forbidden_names)))
    return "; ".join(filter(None, said)) or tr("no call")


def case_problems(case: Case, tools: dict[str, Tool], allow_missing: bool) -> Iterator[str]:
    """Names and values that no model could get right with these tools."""
    present = [name for name in case.names if name in tools]
    needed = [*(() if present else case.names), *case.forbidden_names, *case.results]
    for name in needed:
        if name not in tools and not allow_missing:
            listed = ", ".join(tools)
            yield tr("There is no tool {name}. The tools are {listed}.", name=name, listed=listed)
    for name in set(case.names) & set(case.forbidden_names):
        yield tr("{name} is both expected and forbidden.", name=name)
    if case.arguments and not case.names:
        yield tr("It gives arguments, but expects no call.")
    if present and present == case.names:  # else an argument may belong to an absent tool
        schemas = [tools[name].input_schema for name in present]
        for key, value in as_json(case.arguments).items():
            found = [list(_impossible({key: value}, schema, schema, "")) for schema in schemas]
            yield from min(found, key=len)


def _impossible(right: Any, schema: Json, root: Json, path: str) -> Iterator[str]:
    schema = plain(schema, root)
    if isinstance(right, tuple):
        yield from min((list(_impossible(r, schema, root, path)) for r in right), key=len)
    elif isinstance(right, dict) and "properties" in schema:
        is_open = schema.get("additionalProperties") or schema.get("patternProperties")
        for key, value in right.items():
            if key in schema["properties"]:
                yield from _impossible(value, schema["properties"][key], root, _join(path, key))
            elif not is_open:
                names = {"name": _join(path, key), "listed": ", ".join(schema["properties"])}
                yield tr("There is no argument {name}. The arguments are: {listed}.", **names)
    elif isinstance(right, list):
        for index, item in enumerate(right):
            yield from _impossible(item, _item(schema, index), root, _join(path, index))
    elif right is not None and not _allows(schema, right):
        yield tr("The schema does not allow {value} for {name}.", value=to_json(right), name=path)


def _allows(schema: Json, right: Any) -> bool:
    is_listed = any(same(one, right, is_enum=True) for one in schema.get("enum", [right]))
    return is_listed and not all(refuses_type(schema, value) for value in spellings(right))


def difference(given: Any, right: Any, schema: Json, root: Json, path: str = "") -> str:
    """The first way in which a value is not the right one, at any depth. Empty if it is right."""
    schema = plain(schema, root)
    given = schema.get("default") if given is None else given
    if isinstance(right, tuple):
        found = [difference(given, option, schema, root, path) for option in right]
        return found[0] if all(found) else ""
    if isinstance(right, dict) and isinstance(given, dict):
        fields = schema.get("properties", {})
        inner = [(key, given.get(key), right[key], fields.get(key, {})) for key in right]
    elif isinstance(right, list) and isinstance(given, list) and len(given) == len(right):
        inner = [(i, given[i], right[i], _item(schema, i)) for i in range(len(right))]
    elif same(given, right, is_enum="enum" in schema):
        return ""
    else:
        values = {"given": to_json(given), "right": to_json(right)}
        return tr("{name} was {given}, not {right}", name=path, **values)
    found = [difference(a, b, part, root, _join(path, key)) for key, a, b, part in inner]
    return next(filter(None, found), "")


def _item(schema: Json, index: int) -> Any:
    first = schema.get("prefixItems", [])
    return first[index] if index < len(first) else schema.get("items", {})


def _join(path: str, step: object) -> str:
    return f"{path}.{step}" if path else str(step)
