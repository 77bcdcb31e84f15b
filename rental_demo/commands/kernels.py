"""Keep only a few kernels alive, so that the whole course fits in 1 GB of memory."""

from datetime import UTC, datetime, timedelta
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Integer

IN_USE = timedelta(seconds=5)  # a pending approval updates its countdown more often than this


class FewKernels(AsyncMappingKernelManager):
    """When one more kernel starts, shut down the ones that have been idle for longest."""

    most = Integer(4, help="How many kernels to keep. Busy ones may exceed it.").tag(config=True)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        kernels: dict[str, Any] = {name: self.get_kernel(name) for name in self.list_kernel_ids()}
        idle = [
            name
            for name, kernel in kernels.items()
            if kernel.execution_state != "busy"
            and datetime.now(UTC) - kernel.last_activity > IN_USE
        ]
        idle.sort(key=lambda name: kernels[name].last_activity)
        for name in idle[: max(0, len(kernels) + 1 - self.most)]:
            self.log.info("Stopping the longest-idle kernel to save memory: %s", name)
            await self.shutdown_kernel(name)  # type: ignore[no-untyped-call]
        return await super().start_kernel(**options)
