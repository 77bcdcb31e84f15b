"""Recording many answers, against a loopback stand-in for the API."""

import os
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import httpx
from benchmarks.timing import medians, ms
from helpers import request
from upstream import KEY, Upstream, idle

import rental_demo


def _record(folder, answers, run):
    lab = rental_demo.start("live", recording=Path(folder, f"{answers}-{run}"))
    with httpx.Client(headers={"x-api-key": lab.gateway.token}) as client:
        for n in range(answers):
            question = request(messages=[{"role": "user", "content": f"Question {n}"}])
            client.post(f"{lab.url}/v1/messages", json=question).raise_for_status()


def growth():
    upstream = Upstream(idle)
    settings = {"ANTHROPIC_BASE_URL": upstream.url, "ANTHROPIC_API_KEY": KEY}
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, settings):
        few, many = medians(*(partial(_record, folder, n) for n in (40, 400)), runs=3)
        rental_demo.lab.current().stop()
    upstream.stop()
    yield "Recording 40 answers, and 400", f"{ms(few)}, {ms(many)}: {many / few:.1f}×"
