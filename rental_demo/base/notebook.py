"""Tell whether this code runs in a Jupyter kernel, without importing IPython."""

import sys


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return bool(ipython) and hasattr(ipython and ipython.get_ipython(), "kernel")
