"""Each lesson under nbval, beside a notebook that only imports both SDKs."""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import nbformat
from benchmarks.timing import medians
from helpers import LESSONS, NOTEBOOKS


def under_nbval():
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        for lesson in LESSONS:
            cell = nbformat.v4.new_code_cell(
                "import anthropic, claude_agent_sdk", execution_count=1
            )
            nbformat.write(nbformat.v4.new_notebook(cells=[cell]), Path(folder, lesson.name))

        def nbval(path):
            command = [sys.executable, "-m", "pytest", "-n0", "-c", "pyproject.toml", path]
            command += ["--cold-kernels", f"--ignore={NOTEBOOKS / 'vi'}", f"--junitxml={report}"]
            subprocess.run(command, cwd=NOTEBOOKS.parent, check=True, capture_output=True)

        empty, ours = medians(lambda _: nbval(folder), lambda _: nbval(NOTEBOOKS), runs=1)
        seconds = Counter()
        for case in ElementTree.parse(report).iter("testcase"):
            seconds[case.get("classname").split(".")[1]] += float(case.get("time"))
    yield (
        f"All lessons, beside {len(LESSONS)} such kernels",
        f"{ours:.0f} s against {empty:.0f} s ({ours / empty:.2f}×)",
    )
    yield from ((lesson, f"{taken:.1f} s") for lesson, taken in seconds.items())
