"""A loopback proxy that delays every byte, as the link to a distant server does."""

import queue
import socket
import threading
import time
from contextlib import suppress


class SlowLink:
    """Set `delay`, in seconds each way, once the page has loaded."""

    def __init__(self, port):
        self.delay = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets = [self._listener]
        _start(self._accept, port)

    def _accept(self, port):
        while True:
            near, _ = self._listener.accept()
            far = socket.create_connection(("127.0.0.1", port))
            self._sockets += [near, far]
            for source, target in ((near, far), (far, near)):
                on_the_way = queue.SimpleQueue()
                _start(self._read, source, on_the_way)
                _start(_write, target, on_the_way)

    def _read(self, source, on_the_way):
        try:
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self.delay, data))
        finally:
            on_the_way.put(None)

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


def _write(target, on_the_way):
    for due, data in iter(on_the_way.get, None):
        time.sleep(max(0, due - time.monotonic()))
        target.sendall(data)
    target.shutdown(socket.SHUT_WR)


def _start(function, *arguments):
    def until_closed():
        with suppress(OSError):
            function(*arguments)

    threading.Thread(target=until_closed, daemon=True).start()
