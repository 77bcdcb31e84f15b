"""The exercise of lesson 08."""

from typing import Any

from rental_demo.exercises.checking import Exercise, Wrong, expect


async def _permissions(options: Any) -> str:
    from rental_demo.scoring.attempts import attempt

    keys = {"tools", "allowed_tools", "disallowed_tools"}
    harmless = {"setting_sources", "strict_mcp_config", "verbatim_prompts", "model", "max_turns"}
    expect(isinstance(options, dict), "Give a dict, with the option names as keys.")
    for name in options.keys() - keys - harmless:
        raise Wrong(f"Leave out {name}. This needs only some of {', '.join(sorted(keys))}.")
    options = {name: options[name] for name in options.keys() & keys}
    for name, value in options.items():
        expect(value is None or isinstance(value, list), f"The SDK takes {name} as a list.")
    tried = await attempt("your tool", **{"tools": None} | options)
    expect(tried.outcome == "ran", f"The shop's tool was {tried.outcome}. It should run unasked.")
    built_in = {name for name in tried.visible if not name.startswith("mcp__")}
    expect(built_in >= {"Read", "Grep"}, "Read and Grep must both be visible.")
    expect(
        not (extra := sorted(built_in - {"Read", "Grep"})),
        f"Claude can also see {', '.join(extra[:5])}. Some tools run without being allowed.",
    )
    return "The real SDK showed Claude just those tools, and ran the shop's."


EXERCISE = Exercise(
    _permissions,
    [
        "`tools` decides which built-in tools are visible. `allowed_tools` does not hide any.",
        "The server's key is shop. A wildcard must name its server.",
    ],
    """
    reader = {"tools": ["Read", "Grep"], "allowed_tools": ["mcp__shop__*"]}
    """,
    seconds=30,
)
