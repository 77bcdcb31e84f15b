"""A pytest plugin: nbval starts a kernel again if it loses a port. No cell or test is retried."""

import nbval.kernel

from rental_demo.commands.runner import start_kernel

_start = nbval.kernel.start_new_kernel
nbval.kernel.start_new_kernel = lambda **options: start_kernel(lambda: _start(**options))
