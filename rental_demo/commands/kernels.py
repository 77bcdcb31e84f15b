"""Start the notebooks' kernels, and stop one only when memory runs short."""

# mypy: allow-untyped-calls

import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import PeriodicCallback
from traitlets import Integer

from rental_demo.base.language import VARIABLE
from rental_demo.commands.jupyter import memory, new_kernel
from rental_demo.commands.lessons import edition_of

MB = 1_000_000
RESERVE = 250 * MB  # what one cell can take between two looks: both SDKs, or a CLI
IN_USE = 5  # seconds. A pending approval updates its countdown more often than this


@dataclass
class Use:
    ran_a_cell: bool = False
    busy: bool = False
    last: float = field(default_factory=time.monotonic)  # of a cell or a widget, or else the start

    def restarted(self) -> None:
        self.ran_a_cell = self.busy = False


def least_needed(uses: dict[str, Use]) -> str | None:
    """The kernel to stop next. The one that the learner worked in last is never chosen."""
    order = sorted(uses, key=lambda name: (uses[name].ran_a_cell, uses[name].last))
    if order and uses[order[-1]].ran_a_cell:
        order.pop()
    for name in order:
        if not uses[name].busy and time.monotonic() - uses[name].last > IN_USE:
            return name
        if not uses[name].ran_a_cell:
            return None  # it has only just started. Wait for it, rather than lose someone's work
    return None


class Kernels(AsyncMappingKernelManager):
    budget_mb = Integer(0, help="A limit for the server and its kernels. 0 is none.").tag(
        config=True
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._uses: dict[str, Use] = {}
        self._listeners: dict[str, Any] = {}
        self._watch = PeriodicCallback(self._make_room, 500)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        if not self._watch.is_running():
            self._watch.start()
        if (options.get("kernel_name") or self.default_kernel_name) == "python3":
            options["extra_arguments"] = [f"--ext={new_kernel.__name__}"]
        if code := edition_of(Path(self.cwd_for_path(options.get("path") or ""))):
            options["env"] = {**options.get("env", os.environ), VARIABLE: code}
        return await super().start_kernel(**options)

    def start_watching_activity(self, kernel_id: str) -> None:
        """Jupyter's own record will not do: merely showing a notebook counts as activity there."""
        super().start_watching_activity(kernel_id)
        kernel, use = self.get_kernel(kernel_id), Use()
        session = kernel.session.clone()

        def listen(parts: list[bytes]) -> None:
            message = session.deserialize(session.feed_identities(parts)[1])
            in_a_cell = message["parent_header"].get("msg_type") == "execute_request"
            state = message["content"].get("execution_state")
            if message["msg_type"] in ("execute_input", "comm_msg") or in_a_cell:
                use.last = time.monotonic()
            if message["msg_type"] == "execute_input":
                use.ran_a_cell = use.busy = True
            elif in_a_cell and state == "idle":
                use.busy = False
            elif message["msg_type"] == "shutdown_reply":
                use.restarted()

        kernel.add_restart_callback(use.restarted)  # after a crash
        self._uses[kernel_id], self._listeners[kernel_id] = use, kernel.connect_iopub()
        self._listeners[kernel_id].on_recv(listen)

    def stop_watching_activity(self, kernel_id: str) -> None:
        super().stop_watching_activity(kernel_id)
        if self._uses.pop(kernel_id, None):
            self._listeners.pop(kernel_id).close()

    async def _make_room(self) -> None:
        while (name := least_needed(self._uses)) and memory.spare(self.budget_mb * MB) < RESERVE:
            self.log.warning("Memory is short. Stopping the least needed kernel: %s", name)
            await self.shutdown_kernel(name)
