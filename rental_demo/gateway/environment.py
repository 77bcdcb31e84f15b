"""Point both SDKs at the gateway through environment variables, and undo that later."""

import os
from pathlib import Path
from urllib.request import getproxies

# Any of these could send a request somewhere else, or change what the lessons show.
INHERITED = ("ANTHROPIC_", "CLAUDE_", "OTEL_", "MCP_", "MAX_MCP_", "MAX_THINKING_", "ENABLE_TOOL_")
KEPT = ("CLAUDE_CODE_GIT_BASH_PATH",)  # Windows needs it to find a shell
UNUSABLE_PROXIES = ("socks://", "socks4")  # httpx fails on these even when it would bypass them


class Environment:
    """The changes made to `os.environ`, with the values that they replaced."""

    def __init__(self) -> None:
        self._before: dict[str, str | None] = {}
        self._after: dict[str, str | None] = {}

    def original(self) -> dict[str, str]:
        """The learner's own environment, with any change that they made since."""
        ours = {k: v for k, v in self._before.items() if os.environ.get(k) == self._after[k]}
        return {k: v for k, v in {**os.environ, **ours}.items() if v is not None}

    def point_at(self, url: str, token: str, model: str, scratch: Path) -> None:
        self.restore()
        unwanted = [
            name
            for name, value in os.environ.items()
            if (name.startswith(INHERITED) and name not in KEPT)
            or (name.upper().endswith("_PROXY") and value.lower().startswith(UNUSABLE_PROXIES))
        ]
        bypass = os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")
        bypass = bypass if bypass == "*" else f"127.0.0.1,localhost,{bypass}".rstrip(",")
        self._after = _system_proxies() | dict.fromkeys(unwanted)
        self._after |= {
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": token,
            "ANTHROPIC_MODEL": model,
            "NO_PROXY": bypass,
            "no_proxy": bypass,
            "CLAUDE_CONFIG_DIR": str(scratch / "claude"),
            "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST": "1",  # no settings.json can change the URL
            "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_SKIP_MCP_DEBUG_LOG_FILES": "1",
            "CLAUDE_CODE_MAX_RETRIES": "2",  # the default keeps trying for three minutes
        }
        self._before = {name: os.environ.get(name) for name in self._after}
        _apply(self._after)

    def restore(self) -> None:
        original = self.original()
        _apply({name: original.get(name) for name in self._before})
        self._before, self._after = {}, {}


def _system_proxies() -> dict[str, str | None]:
    """On Windows and macOS, Python stops looking at the system's proxy once NO_PROXY is set."""
    if any(name.upper().endswith("_PROXY") and value for name, value in os.environ.items()):
        return {}
    return {
        f"{scheme.upper()}_PROXY": url
        for scheme, url in getproxies().items()
        if scheme in ("http", "https") and not url.startswith(UNUSABLE_PROXIES)
    }


def _apply(values: dict[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
