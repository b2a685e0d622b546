"""What the benchmarks share: timing, running the command, and printing tables."""

import json
import statistics
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "smartrockets"]


def seconds(job, repeats=5):
    """The median time that a job takes."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def command(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def train_report(level, *flags):
    return json.loads(command("train", level, "--json", *flags))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")


def run_sections(*sections):
    """Run those named on the command line, or all."""
    known = {section.__name__: section for section in sections}
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"unknown section {unknown}; choose from {', '.join(known)}")
    for name in sys.argv[1:] or known:
        known[name]()
