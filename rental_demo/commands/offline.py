"""Keep the kernels that a command starts away from the real API, whatever their cells ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from rental_demo.lab import launch
from rental_demo.models import DEFAULT_MODEL
from rental_demo.settings import Settings

PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")


@contextmanager
def offline(allowed_url: str = "") -> Iterator[dict[str, str]]:
    """Give the variables to add to the environment of a kernel that starts in this block.

    The kernel inherits the address of a practice lab in place of any key, so that lab answers the
    clients that a cell makes without `start()`. This guards against mistakes. It is no sandbox.
    """
    lab = launch(Settings())
    # The lab is no proxy, so it refuses a client that brings its own key and address.
    environment = {name: lab.url for proxy in PROXIES for name in (proxy, proxy.lower())}
    hosts = filter(None, ["127.0.0.1", "localhost", urlsplit(allowed_url).hostname])
    environment |= dict.fromkeys(("NO_PROXY", "no_proxy"), ",".join(hosts))
    environment |= {
        "RENTAL_DEMO_LOCK_MODE": "practice",
        "RENTAL_DEMO_MODEL": DEFAULT_MODEL,
        "PYTHON_DOTENV_DISABLED": "1",  # load_dotenv(override=True) would bring the key back
    }
    try:
        yield environment
    finally:
        lab.pause()
