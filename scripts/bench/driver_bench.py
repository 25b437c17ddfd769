"""The driver under Gradle and Cucumber, beside a bare ProcessBuilder, bats, testscript and prysk; and under heavy use."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness import REPO, Bench, Command, tool

SOURCES: Path = Path(__file__).with_name("driver")
EXAMPLE: Path = REPO / "gradle/example/acceptance-jvm"
VERSION: str = (REPO / "acceptance-tools/internal/base/version/VERSION").read_text().strip()
PLUGIN_JAR: Path = REPO / f"gradle/plugin/build/libs/plugin-{VERSION}.jar"
CLIENT_JAR: Path = REPO / f"gradle/driver/build/libs/driver-{VERSION}.jar"

TRUE = "/usr/bin/true"  # By its path, or a shell would run its built-in.
SCENARIOS, COMMANDS_PER_SCENARIO = 200, 5
LOUD_SCENARIOS, LOUD_BYTES = 300, 900_000
SOAK_COMMANDS, SOAK_THREADS = 10_000, 8


@dataclass(frozen=True)
class Gradle:
    """Gradle with its default JVM options, and a daemon that serves this benchmark alone."""

    scratch: Path

    def env(self) -> dict[str, str]:
        untuned = {name: value for name, value in os.environ.items() if name != "JAVA_TOOL_OPTIONS"}
        return untuned | {"GRADLE_OPTS": f"-Dorg.gradle.daemon.registry.base={self.scratch / 'daemons'}"}

    def run(self, *args: str | Path) -> None:
        Command([REPO / "scripts/gradle", *args], env=self.env()).run()

    def build_jars(self) -> None:
        for part in ("plugin", "driver"):
            self.run("--project-dir", REPO / "gradle" / part, "jar")

    def gating_pass(self, name: str, steps: str, scenario: list[str], count: int) -> Command:
        """Writes a project that has a scenario `count` times, and returns its pass, in which all must pass."""
        project = self.scratch / name
        write_build(project, steps)
        scenarios = (f"Scenario: Number {n}\n" + "".join(f"  * {step}\n" for step in scenario) for n in range(count))
        (project / "features").mkdir()
        (project / "features/all.feature").write_text(f"Feature: {name}\n" + "".join(scenarios))
        argv: list[str | Path] = [REPO / "scripts/gradle", "--configuration-cache", f"-Ppins={tool('dev-pins')}", "-Ppass=gating", "acceptance"]
        return Command(argv, cwd=project, env=self.env(), prints=lambda output: f"gating: passed ({count} of {count} passed)" in output)


def write_build(project: Path, steps: str) -> None:
    """Writes a build with the example's dependencies. Only one whose steps are "driven" has the client."""
    shutil.copytree(SOURCES / steps, project / "src/test/java/bench")
    shutil.copytree(EXAMPLE / "gradle", project / "gradle")
    shutil.copy(SOURCES / "build.gradle", project)
    (project / "settings.gradle").write_text("rootProject.name = 'bench'\n")
    (project / "acceptance.json").write_text(json.dumps({"features": ["features"], "steps": ["src"], "glue": ["bench"], "root": "build/acceptance"}))
    libraries = re.findall(r"^ +test\w+ (?!'acceptance-tools:).*\n", (EXAMPLE / "build.gradle").read_text(), re.MULTILINE)
    (project / "dependencies.gradle").write_text("dependencies {\n" + "".join(libraries) + "}\n")
    (project / "plugin").mkdir()
    shutil.copy(PLUGIN_JAR, project / "plugin")
    if steps == "driven":
        (project / "client").mkdir()
        shutil.copy(CLIENT_JAR, project / "client")


def all_scenarios_print(pattern: str, output: str) -> bool:
    return len(re.findall(pattern, output, re.MULTILINE)) == SCENARIOS


def write_scripts(folder: Path, suffix: str, script: str) -> list[Path]:
    """Writes a file for each scenario."""
    folder.mkdir()
    files = [folder / f"{n}{suffix}" for n in range(SCENARIOS)]
    for file in files:
        file.write_text(script)
    return files


def bats(scratch: Path) -> Command:
    body = f"  run -0 {TRUE}\n" * COMMANDS_PER_SCENARIO
    tests = (f'@test "Number {n}" {{\n{body}}}\n' for n in range(SCENARIOS))
    (scratch / "all.bats").write_text("bats_require_minimum_version 1.5.0\n" + "".join(tests))
    return Command([tool("bats"), "--tap", scratch / "all.bats"], prints=lambda output: all_scenarios_print(r"^ok \d+ Number \d+$", output))


def testscript(scratch: Path) -> Command:
    files = write_scripts(scratch / "testscript", ".txtar", f"exec {TRUE}\n" * COMMANDS_PER_SCENARIO)
    return Command([tool("testscript"), *files], prints=lambda output: all_scenarios_print(r"^PASS$", output))


def prysk(scratch: Path) -> Command:
    files = write_scripts(scratch / "prysk", ".t", f"  $ {TRUE}\n" * COMMANDS_PER_SCENARIO)
    return Command([tool("prysk"), *files], prints=lambda output: f"# Ran {SCENARIOS} tests, 0 skipped, 0 failed." in output)


def speed(bench: Bench, gradle: Gradle) -> None:
    guards = gradle.gating_pass("guards", "driven", ["a command cannot write into the project", "a detached child ends with its command"], 1)
    guards.run()
    scenario = [f'I run "{TRUE}"'] * COMMANDS_PER_SCENARIO
    builds = {
        "the driver": gradle.gating_pass("driven", "driven", scenario, SCENARIOS),
        "ProcessBuilder": gradle.gating_pass("bare", "bare", scenario, SCENARIOS),
    }
    times = bench.seconds(builds, runs=5)
    others = {"bats": bats(bench.scratch), "testscript": testscript(bench.scratch), "prysk": prysk(bench.scratch)}
    times |= bench.seconds(others, runs=1)  # bats is slow, and far from its target.
    bench.at_most("the driver / ProcessBuilder", times["the driver"] / times["ProcessBuilder"], 1.3)
    bench.at_most("the driver / bats", times["the driver"] / times["bats"], 1)


def loud(bench: Bench, gradle: Gradle) -> None:
    seconds = gradle.gating_pass("loud", "driven", [f"a command prints {LOUD_BYTES} bytes"], LOUD_SCENARIOS).run()
    print(f"  {LOUD_SCENARIOS} loud scenarios passed on the default heap, in {seconds:.1f} s")
    size = sum(path.stat().st_size for path in (bench.scratch / "loud/build/acceptance").rglob("*") if path.is_file())
    bench.at_most("their bundle in MiB", size / 2**20, 100)


def soak(bench: Bench) -> None:
    argv: list[str | Path] = [tool("jdk") / "bin/java", "-cp", CLIENT_JAR, f"-Dacceptance.binary={tool('binary')}",
                              SOURCES / "Soak.java", str(SOAK_COMMANDS), str(SOAK_THREADS)]
    report = json.loads(subprocess.run(argv, cwd=bench.scratch, check=True, stdout=subprocess.PIPE).stdout)
    bench.at_least(f"commands that succeeded on {SOAK_THREADS} threads", report["commands"], SOAK_COMMANDS)
    for held in ("processes", "descriptors"):
        bench.at_most(f"the driver's {held} after them", report["after"][held], report["before"][held])
    bench.at_most("the driver's peak memory in MiB", report["peak_kib"] / 1024, 100)


def run(bench: Bench) -> None:
    gradle = Gradle(bench.scratch)
    try:
        gradle.build_jars()
        speed(bench, gradle)
        loud(bench, gradle)
    finally:
        gradle.run("--stop")
    soak(bench)
