"""When a value that a model sent is the one that a case expects."""

import json
import re
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python

from rental_demo.base.text import fold, moment, same_text

NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?")  # "007" is a code, and no number


def as_json(value: Any) -> Any:
    """A date, a Decimal or a pydantic model as it is sent. A tuple of right values stays one."""
    if isinstance(value, dict):
        return {key: as_json(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return (tuple if isinstance(value, tuple) else list)(map(as_json, value))
    if hasattr(value, "model_dump"):  # as in a dict, only the fields that were given matter
        return value.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return float(value) if isinstance(value, Decimal) else to_jsonable_python(value, fallback=repr)


def spellings(value: Any) -> list[Any]:
    """19.99 and "19.99": the schema decides which of them a model may send."""
    if isinstance(value, str) and NUMBER.fullmatch(value):
        return [value, json.loads(value)]
    return [value, str(value)] if type(value) in (int, float) else [value]


def same(given: Any, right: Any, is_enum: bool = False) -> bool:
    if not (isinstance(given, str) and isinstance(right, str)):
        is_equal = given in spellings(right) or right in spellings(given)
        return is_equal and isinstance(given, bool) == isinstance(right, bool)
    if (sent := moment(given)) and (expected := moment(right)):
        return sent == expected
    if _are_codes(given, right) and not is_enum and fold(given) != fold(right):
        return False
    return same_text(given, right)


def _are_codes(*texts: str) -> bool:
    """In an address, a path, a file's name or a code such as A-17, each separator counts."""
    are_words = any(" " in text for text in texts)
    sign = r"[@/\\]" if are_words else r"[@/\\\d]|\w\.\w"
    return any(re.search(sign, text) for text in texts)
