"""Time `review` and its command: `python -m benchmarks.reviews [TOOLS.json ...]`.

Give saved answers to `tools/list`. With none, it uses the tools of the rental firm.
"""

import json
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import medians, ms

from rental_demo import review
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.lean import lean_tools
from rental_demo.rental.old import old_tools

SIZES = (10, 100, 1000)


def sample(pool, size, run):
    """Tools that no cache has seen, even when the pool is smaller than the size."""
    chosen = random.Random(run).choices(pool, k=size)
    return [
        tool | {"name": f"{tool['name']}_{n}", "description": f"{tool.get('description')} {run}"}
        for n, tool in enumerate(chosen)
    ]


def in_process(pool, size, run):
    return repr(review(sample(pool, size, run)))


def as_command(file, run):
    command = [sys.executable, "-m", "rental_demo.commands.cli", "review", file]
    assert subprocess.run(command, stdout=subprocess.DEVNULL).returncode in (0, 1)


def main(files):
    pool = [tool for file in files for tool in json.loads(Path(file).read_bytes())["tools"]]
    pool = pool or [t.definition for make in (old_tools, lean_tools) for t in make(Fleet(), "")]
    print(f"Drawn from {len(pool)} tools")
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            file = Path(folder, "tools.json")
            file.write_text(json.dumps(sample(pool, size, 0)), encoding="utf-8")
            inside, command = medians(partial(in_process, pool, size), partial(as_command, file))
            print(f"{size:5,} tools: review() {ms(inside)}, rental-demo review {ms(command)}")


if __name__ == "__main__":
    main(sys.argv[1:])
