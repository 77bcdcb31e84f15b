"""`start()` and the `Lab` it returns: the one object that every lesson uses."""

import atexit
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rental_demo.base.exchange import Exchange
from rental_demo.base.language import tr, use_language
from rental_demo.base.notebook import after_each_cell
from rental_demo.base.wire import Json, blocks_in, offered_tools, turns
from rental_demo.display.banner import banner
from rental_demo.display.html import View, show
from rental_demo.display.notice import tell
from rental_demo.display.trace import trace
from rental_demo.gateway.app import Gateway
from rental_demo.gateway.budget import BUDGET
from rental_demo.gateway.clients import EarlyClients, refuse_early_agents
from rental_demo.gateway.cues import read_cue
from rental_demo.gateway.environment import Environment
from rental_demo.gateway.janitor import Janitor
from rental_demo.gateway.lapse import lapse
from rental_demo.gateway.stage import Stage
from rental_demo.settings import Settings, SetupError, read_settings

if TYPE_CHECKING:
    from claude_agent_sdk import ClaudeAgentOptions

_environment = Environment()
_early_clients = EarlyClients()
_open: "Lab | None" = None  # it is running, or paused
_running: "Lab | None" = None


class Lab:
    """A running gateway, and the ways to look into it."""

    def __init__(self, settings: Settings) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="rental-demo-")).resolve()
        self._janitor = Janitor(self.folder)
        self.gateway = Gateway(settings, self.folder)
        self.url = self.gateway.url
        self.weather_url = f"{self.url}/v1/forecast"
        self.quote_url = f"{self.url}/quote"
        self.site_url = f"{self.url}/site"

    @property
    def mode(self) -> str:
        return self.gateway.settings.mode

    @property
    def model(self) -> str:
        return self.gateway.settings.model

    @property
    def spent(self) -> float:
        """USD that this process has spent in live mode, as the cap counts it."""
        return BUDGET.spent

    @property
    def exchanges(self) -> list[Exchange]:
        """The requests and replies of the latest conversation, untouched."""
        return self.gateway.log.conversation()

    def offered(self) -> list[Json]:
        """The tool definitions in the latest request, as they crossed the wire."""
        return [tool for e in self.exchanges[-1:] for tool in offered_tools(e.request)]

    def received(self) -> list[Json]:
        """The `tool_result` blocks of the latest conversation, as they crossed the wire."""
        return [b for e in self.exchanges[-1:] for b in blocks_in(turns(e.request), "tool_result")]

    def trace(self) -> View:
        """A picture of the latest conversation."""
        return trace(self.exchanges, self.gateway.mask)

    def cue(
        self,
        event: str | int | None = None,
        *,
        tool: str | None = None,
        input: Json | None = None,
        calls: Sequence[tuple[str, Json]] = (),
        text: str = "",
        times: int = 1,
    ) -> None:
        """Stage what happens next, in any mode. The trace marks it as staged.

        lab.cue(529), lab.cue("max_tokens"), lab.cue("quote_overloaded")
        lab.cue(tool="get_temperature", input={"latitude": 12, "longitude": 108})
        lab.cue(calls=[("first_tool", {}), ("second_tool", {})])  # both in one reply
        lab.cue(text="Hello")  # the model's words; for `messages.parse`, give JSON
        """
        calls = [(tool, input or {}), *calls] if tool else calls
        self.gateway.cues.add(read_cue(event, calls, text), times)

    @contextmanager
    def stage(self, tool: str, arguments: Json | None = None) -> Iterator[Stage]:
        """Stage one call for a client of its own: `base_url=stage.url`, or `options(stage)`."""
        name = secrets.token_hex(8)
        cue = read_cue(None, [(tool, arguments or {})], "")
        self.gateway.stages[name] = Stage(f"{self.url}/stage/{name}", [cue])
        try:
            yield self.gateway.stages[name]
        finally:
            del self.gateway.stages[name]

    @contextmanager
    def staged_weather(self, event: str = "") -> Iterator[None]:
        """Serve made-up weather in any mode, and leave the learner's cues alone."""
        self.gateway.staged_weather.append(event)
        try:
            yield
        finally:
            self.gateway.staged_weather.remove(event)

    def options(self, stage: Stage | None = None, /, **changes: Any) -> "ClaudeAgentOptions":
        """`ClaudeAgentOptions` with the safe settings from lesson 02, plus your changes."""
        from claude_agent_sdk import ClaudeAgentOptions

        safe: dict[str, Any] = {
            "model": self.model,
            "tools": [],
            "setting_sources": [],
            "strict_mcp_config": True,
            "verbatim_prompts": True,
            "max_turns": 10,
            "cwd": self.folder,
            "extra_args": {"no-session-persistence": None},
        }
        if not self.model.startswith("claude-"):
            safe["stderr"] = _pass_on_stderr
        if stage:
            changes["env"] = {**changes.get("env", {}), "ANTHROPIC_BASE_URL": stage.url}
        return ClaudeAgentOptions(**safe | changes)

    def pause(self) -> None:
        """Put the environment back, but keep the gateway, so that the next start is quick."""
        global _running
        if _running is self:
            _running = None
            _environment.restore()
            _early_clients.restore()

    def stop(self) -> None:
        """Close the gateway and put the environment back as it was."""
        global _open
        if _open is self:
            _open = None
            atexit.unregister(self.stop)
            self.pause()
            self.gateway.stop()
            self._janitor.finish()

    def __repr__(self) -> str:
        return f"Lab(mode={self.mode!r}, model={self.model!r})"


def start(
    mode: str | None = None,
    *,
    model: str | None = None,
    budget: float | None = None,
    recording: str | Path | None = None,
) -> Lab:
    """Start the gateway and point both SDKs at it.

    A second call keeps the same address. It applies the new settings, and forgets the trace and
    any unused cues, but not the money already spent. A call that fails changes nothing.
    """
    known_key = _running.gateway.accepted_key() if _running else ""
    settings = read_settings(
        _environment.original(), known_key,
        mode=mode, model=model, budget=budget, recording=recording,
    )  # fmt: skip
    lab = launch(settings)
    show(banner(lab.gateway.settings))
    return lab


def launch(settings: Settings) -> Lab:
    """`start()` with these very settings, and with no banner."""
    global _open, _running
    refuse_early_agents()
    if settings.mode == "local":
        from rental_demo.gateway.local import choose_model

        settings = choose_model(settings)
    lab, is_new = _open or Lab(settings), _open is None
    if is_new:
        _open = lab
        atexit.register(lab.stop)
    try:
        lab.gateway.configure(settings)
    except SetupError:
        if is_new:
            lab.stop()
        raise
    _running = lab
    _environment.point_at(lab.url, lab.gateway.token, settings.model, lab.folder)
    _early_clients.point_at(lab.url, lab.gateway.token)
    if settings.language:
        use_language(settings.language)
    after_each_cell(_cell_ended)
    return lab


def _pass_on_stderr(line: str) -> None:
    """The Agent SDK's CLI remarks on a local model's name at each start, as if it were a fault."""
    if not line.startswith("[claude-code:unrecognized_model]"):
        tell(line)


def _cell_ended(result: Any) -> None:
    if _running:
        lapse(_running.gateway.cues, _running.gateway.log, cell_failed=not result.success)


def current() -> Lab:
    """The running lab, for helpers that would otherwise need it as an argument."""
    if _running is None:
        raise SetupError(
            tr("No lab is running. Run the set-up cell first: lab = rental_demo.start()")
        )
    return _running
