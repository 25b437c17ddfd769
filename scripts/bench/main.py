"""Runs `run(bench)` of every NAME_bench.py beside it, or of the names given, and exits 1 if a target is missed."""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Bench


def main(names: list[str]) -> int:
    known = sorted(path.stem.removesuffix("_bench") for path in Path(__file__).parent.glob("*_bench.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(known)}")
    missed: list[str] = []
    for name in names or known:
        print(f"== {name}", flush=True)
        # A Gradle daemon that has been stopped may still write to its log.
        with tempfile.TemporaryDirectory(prefix=f"bench-{name}-", ignore_cleanup_errors=True) as scratch:
            importlib.import_module(f"{name}_bench").run(Bench(Path(scratch), missed))
    print(f"{len(missed)} missed", *missed, sep="\n  ")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
