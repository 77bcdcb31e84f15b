"""When a value that a model sent is the one that a case expects."""

import json
import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic_core import to_jsonable_python

from rental_demo.base.text import fold, same_text

NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?")  # "007" is a code, and no number
# In an address, a path or a code such as A-17, a separator is a part of the value.
CODE = re.compile(r"[@/\\]|[^\W\d_][-_ ]?\d")


def as_json(value: Any) -> Any:
    """A date, a Decimal or a pydantic model as it is sent. A tuple of right values stays one."""
    if isinstance(value, dict):
        return {key: as_json(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return (tuple if isinstance(value, tuple) else list)(map(as_json, value))
    return to_jsonable_python(value, fallback=repr)


def spellings(value: Any) -> list[Any]:
    """19.99 and "19.99": the schema decides which of them a model may send."""
    if isinstance(value, str) and NUMBER.fullmatch(value):
        return [value, json.loads(value)]
    return [value, str(value)] if type(value) in (int, float) else [value]


def same(given: Any, right: Any) -> bool:
    if not (isinstance(given, str) and isinstance(right, str)):
        is_equal = given in spellings(right) or right in spellings(given)
        return is_equal and isinstance(given, bool) == isinstance(right, bool)
    if ":" in given and ":" in right:
        with suppress(ValueError):
            return datetime.fromisoformat(given) == datetime.fromisoformat(right)
    is_code = CODE.search(given) or CODE.search(right)
    return same_text(given, right) and (not is_code or fold(given).split() == fold(right).split())
