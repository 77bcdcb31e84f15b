"""Every lesson in live mode under the default cap, against the loopback upstream.

`uv run --directory tests python -m benchmarks.spending [MODEL ...]`. With no model named, it takes
one at each price. Tokens are the practice API's estimates, so a real bill will be higher.
"""

import os
import subprocess
import sys
import tempfile

from helpers import LESSONS
from upstream import KEY, Upstream

from rental_demo.models import MODELS

one_at_each_price = {model.price: name for name, model in MODELS.items() if model.price}
upstream = Upstream()
own = {k: v for k, v in os.environ.items() if not k.startswith(("ANTHROPIC_", "RENTAL_DEMO_"))}
stand_in = {
    "ANTHROPIC_BASE_URL": upstream.url,
    "ANTHROPIC_API_KEY": KEY,
    "RENTAL_DEMO_WEATHER_URL": f"{upstream.url}/v1/forecast",
    "RENTAL_DEMO_BUDGET": "1",
}
for name in sys.argv[1:] or one_at_each_price.values():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "rental_demo.commands.cli", "rehearse", *LESSONS]
        subprocess.run(command, cwd=folder, env=own | stand_in | {"RENTAL_DEMO_MODEL": name})
