"""What the course needs to know about each Claude model, in one table."""

from typing import Literal, NamedTuple

DEFAULT_MODEL = "claude-haiku-5-5"  # the cheapest, and it accepts all four kinds of tool_choice
NO_FORCING_MODEL = "claude-sonnet-5-6"  # shows the 400 for a forced tool_choice
CONTEXT_TOKENS = 1_000_000
OUTPUT_TOKENS = 128_000


class Model(NamedTuple):
    generation: float
    forcing: bool  # does it accept tool_choice "any" and "tool"?
    thinking: Literal["always", "default", "on request"]
    price: tuple[float, float] | None  # USD per million tokens in and out, in January 2027


MODELS = {
    "claude-haiku-5-5": Model(5.5, True, "default", (0.10, 0.50)),
    "claude-sonnet-5-6": Model(5.6, False, "always", (2, 10)),
    "claude-opus-5-6": Model(5.6, False, "always", (4, 20)),
    "claude-fable-5-2": Model(5.6, False, "always", (8, 40)),
    "claude-mythos-5-2": Model(5.6, False, "always", None),
    "claude-sonnet-5-5": Model(5.5, False, "always", (2, 10)),
    "claude-opus-5-5": Model(5.5, False, "always", (4, 20)),
    "claude-fable-5-1": Model(5.5, False, "always", (10, 50)),
    "claude-mythos-5-1": Model(5.5, False, "always", (10, 50)),
    "claude-sonnet-5": Model(5, True, "default", (2, 10)),
    "claude-opus-5": Model(5, True, "default", (5, 25)),
    "claude-fable-5": Model(5, True, "always", (10, 50)),
    "claude-mythos-5": Model(5, True, "always", None),
    "claude-opus-4-8": Model(4.8, True, "on request", None),
    "claude-opus-4-7": Model(4.7, True, "on request", None),
    "claude-opus-4-6": Model(4.6, True, "on request", None),
    "claude-sonnet-4-6": Model(4.6, True, "on request", (3, 15)),
    "claude-haiku-4-5": Model(4.5, True, "on request", (1, 5)),
    "claude-haiku-4-5-20251001": Model(4.5, True, "on request", (1, 5)),
    "claude-opus-4-5": Model(4.5, True, "on request", None),
    "claude-opus-4-5-20251101": Model(4.5, True, "on request", None),
}


def prices(model: str, prompt_tokens: float) -> tuple[float, float]:
    """USD for a token in and a token out. A model with no known price counts as the dearest."""
    known = MODELS[model].price if model in MODELS else None
    price_in, price_out = known or max(m.price for m in MODELS.values() if m.price)
    long_prompt = 5 if model == "claude-haiku-5-5" and prompt_tokens > 100_000 else 1
    return long_prompt * price_in / 1e6, long_prompt * price_out / 1e6
