"""A year of history, and the page of 10,000 scenarios, each beside a small one."""

import datetime
import json
import os
import random
from pathlib import Path

from evidence_bench import multiply, prepare, run_cucumber
from harness import Bench, Command, tool

NIGHTS, SYSTEMS, SHARDS, TIMED_NIGHTS = 365, ("darwin", "linux", "windows"), 4, 30


def judged(suite: Path, real: Path, copies: int) -> Path:
    multiply(real / "out/gating", suite / "out/gating", copies)
    Command([tool("binary"), "evidence", "--runner-outcome=success"], cwd=suite).run()
    return suite


def write_year(file: Path, suite: Path) -> None:
    """Writes the year before the suite's own pass. Each night assigns its scenarios to shards anew, and 1 result in 100 fails."""
    scenarios = [scenario["id"] for scenario in json.loads((suite / "out/gating/plan.json").read_text())["scenarios"]]
    chance = random.Random(1)
    lines: list[dict[str, object]] = [{"scenarios": scenarios}]
    for age in range(NIGHTS, 0, -1):
        started = datetime.datetime.now(datetime.timezone.utc) - datetime.timedelta(days=age)
        for system in SYSTEMS:
            shard_of = [chance.randrange(SHARDS) for _ in scenarios]
            for shard in range(SHARDS):
                positions = [position for position, its_shard in enumerate(shard_of) if its_shard == shard]
                gaps = (after - before - 1 for before, after in zip([-1, *positions], positions))
                line: dict[str, object] = {
                    "leg": {"os": system, "pass": "gating", "shard": {"index": shard + 1, "count": SHARDS}, "started_at": started.isoformat(),
                            "commit_sha": f"{age:040x}", "cli": f"{age:064x}", "run_id": f"{age}-1"},
                    "results": "".join(f"{gap or ''}{'f' if chance.random() < 0.01 else 'p'}" for gap in gaps),
                }
                if age <= TIMED_NIGHTS:
                    line["durations_ms"] = [chance.randrange(100, 60_000) for _ in positions]
                lines.append(line)
    file.write_text("".join(json.dumps({"schema_version": 1} | line, separators=(",", ":")) + "\n" for line in lines))


def history(bench: Bench, suite: Path) -> None:
    year = suite / "year.jsonl"
    write_year(year, suite)
    report: list[str | Path] = [tool("binary"), "report", "out", "--format=html", "--output=page.html"]
    with_year, without = bench.seconds({"a report with a year of history": Command([*report, "--history", year], cwd=suite),
                                        "one without": Command(report, cwd=suite)}, runs=7).values()
    bench.at_most("seconds that the history adds", with_year - without, 1)
    Command([tool("binary"), "history", "add", "--file", year, "out"], cwd=suite, prints=lambda output: f"linux: {NIGHTS}" in output).run()
    bench.at_most("the history in MiB", year.stat().st_size / 2**20, 10)


def opening(suite: Path) -> Command:
    """Returns Chromium, which opens the suite's page and must draw the first rows."""
    Command([tool("binary"), "report", "out", "--format=html", "--output=page.html"], cwd=suite).run()
    print(f"  the page of {suite.name} scenarios: {(suite / 'page.html').stat().st_size / 2**20:.1f} MiB")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
             "--disable-component-update", "--disable-sync", f"--user-data-dir={suite / 'profile'}", "--dump-dom"]
    if os.geteuid() == 0:  # Its sandbox refuses to start as root.
        flags.append("--no-sandbox")
    return Command([tool("chromium"), *flags, (suite / "page.html").as_uri()], prints=lambda page: page.count('class="row" id=') == 100)


def run(bench: Bench) -> None:
    real, copies = bench.scratch / "real", {"1,000": 1, "2,000": 2, "10,000": 10}
    for name, count in copies.items():
        prepare(bench.scratch / name, count)  # First, or the results would be stale.
    run_cucumber(real, prepare(real, 1))
    suites = {name: judged(bench.scratch / name, real, count) for name, count in copies.items()}
    history(bench, suites["2,000"])
    small, large = bench.seconds({f"opening {name} scenarios": opening(suites[name]) for name in ("1,000", "10,000")}, runs=7).values()
    bench.at_most("opening ten times the scenarios / opening the page", large / small, 2)
