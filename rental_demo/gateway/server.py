"""Run a web app in a background thread, on a free port that only this machine can reach."""

import socket
import threading

import uvicorn
from starlette.types import ASGIApp


class Server:
    def __init__(self, app: ASGIApp) -> None:
        # Naming the protocol lets asyncio turn off Nagle's algorithm, which costs 40 ms a reply.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.bind(("127.0.0.1", 0))
        listener.listen()  # early requests queue here, so nobody has to wait for the thread
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                app,
                loop="asyncio",
                ws="none",
                log_config=None,
                log_level="critical",
                timeout_keep_alive=600,
                timeout_graceful_shutdown=1,
            )
        )
        self._thread = threading.Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(timeout=3)
