"""A pytest plugin: no test or notebook may go live, whatever the environment or `.env` says."""

import os

from rental_demo.models import DEFAULT_MODEL

for name in [name for name in os.environ if name.startswith(("RENTAL_DEMO_", "ANTHROPIC_"))]:
    del os.environ[name]
os.environ |= {"RENTAL_DEMO_MODE": "practice", "RENTAL_DEMO_MODEL": DEFAULT_MODEL}
os.environ |= {"RENTAL_DEMO_LOCK_MODE": "practice", "RENTAL_DEMO_LANG": "en"}
