"""The exercise of lesson 08."""

from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.exercises.checking import Exercise, Wrong, expect, trial
from rental_demo.scoring.attempts import attempt

NEEDED = {"tools", "allowed_tools", "disallowed_tools"}
HARMLESS = {"setting_sources", "strict_mcp_config", "verbatim_prompts", "model", "max_turns"}


async def _permissions(options: Any) -> str:
    expect(isinstance(options, dict), tr("Give a dict, with the option names as keys."))
    for name in options.keys() - NEEDED - HARMLESS:
        keys = ", ".join(sorted(NEEDED))
        raise Wrong(tr("Leave out {name}. This needs only some of {keys}.", name=name, keys=keys))
    options = {name: value for name, value in options.items() if name in NEEDED}
    for name, value in options.items():
        expect(
            value is None or isinstance(value, list),
            tr("The SDK takes {name} as a list.", name=name),
        )
    tried = await attempt("your tool", **{"tools": None} | options)
    trial(f"attempt('your tool', **{options})", repr(tried))
    expect(tried.outcome == "ran", tr("The shop's tool should run without asking."))
    built_in = {name for name in tried.visible if not name.startswith("mcp__")}
    expect(built_in >= {"Read", "Grep"}, tr("Read and Grep must both be visible."))
    extra = ", ".join(sorted(built_in - {"Read", "Grep"})[:5])
    expect(not extra, tr("Claude can also see {names}. Some tools run unasked.", names=extra))
    return tr("The real SDK showed Claude just those tools, and ran the shop's.")


EXERCISE = Exercise(
    _permissions,
    [
        translatable(
            "`tools` decides which built-in tools are visible. `allowed_tools` does not hide any."
        ),
        translatable("The server's key is shop. A wildcard must name its server."),
    ],
    """
    reader = {"tools": ["Read", "Grep"], "allowed_tools": ["mcp__shop__*"]}
    """,
    seconds=30,
)
