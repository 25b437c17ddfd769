"""`run`: its start-up beside GNU timeout, its memory under 1 GB of output, and 1,000 cancellations."""

import json
import os
import random
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Bench, Command, tool

RUNS = 1000
TREE = 'echo $$ >>"$0"; for i in 1 2 3 4; do setsid sleep 60 & echo $! >>"$0"; sleep 0.005; done'


def exists(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def cancelled_cleanly(binary: Path, register: Path, seed: int) -> bool:
    """Cancels one run at a random moment, and says whether it gave one valid document and left nothing."""
    chance = random.Random(seed)
    register.write_text("")
    how = chance.choice([None, signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
    argv: list[str | Path] = [binary, "run", "--format=json", "--cancel-on-stdin-close", "--", "sh", "-c", TREE, register]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as driver:
        assert driver.stdin and driver.stdout
        while how and not register.stat().st_size:  # No program can catch a signal before it has started.
            time.sleep(0.001)
        time.sleep(chance.uniform(0, 0.05))
        if how:
            driver.send_signal(how)
        else:
            driver.stdin.close()
        result = json.load(driver.stdout)
        status = driver.wait()
    truthful = result["outcome"] == ("exited" if status == 0 else "cancelled") and result["survivors"] == 0
    return truthful and not any(exists(int(pid)) for pid in register.read_text().split())


def run(bench: Bench) -> None:
    binary = tool("binary")
    times = bench.seconds({"run": Command([binary, "run", "--", "/bin/true"]), "GNU timeout": Command(["timeout", "10", "/bin/true"])}, runs=500)
    bench.at_most("run / GNU timeout", times["run"] / times["GNU timeout"], 4)
    flood = Command([binary, "run", "--format=json", "--", "sh", "-c", "yes | head --bytes=1000000000"])
    bench.at_most("run's peak memory in MiB, at 1 GB of output", bench.peak_mib(flood), 50)
    with ThreadPoolExecutor(8) as pool:
        clean = sum(pool.map(lambda seed: cancelled_cleanly(binary, bench.scratch / str(seed), seed), range(RUNS)))
    bench.at_least("clean cancellations", clean, RUNS)
