"""A warm `acceptanceRun` of one scenario in 200, beside Gradle's own `test` task on that scenario."""

import re
from pathlib import Path

from driver_bench import TRUE, Gradle
from harness import REPO, Bench, Command, tool

SCENARIOS, LINE = 200, 2

# What a team without the plugin's tasks would write to run one line of a feature file.
OWN_TEST_TASK = f"""
test {{
    useJUnitPlatform()
    systemProperty 'cucumber.features', 'features/all.feature:{LINE}'
    systemProperty 'cucumber.glue', 'bench'
    systemProperty 'acceptance.binary', '{{binary}}'
    testLogging.events 'passed'
    outputs.upToDateWhen {{ false }}
}}
acceptance.setUpTests = false
"""


def has_one_pass(output: str) -> bool:
    return len(re.findall(r" PASSED$", output, re.MULTILINE)) == 1


def compare(bench: Bench, gradle: Gradle) -> None:
    project = gradle.gating_pass("shop", "driven", [f'I run "{TRUE}"'], SCENARIOS).cwd
    assert project
    with (project / "build.gradle").open("a") as build:
        build.write(OWN_TEST_TASK.replace("{binary}", str(tool("binary"))))
    start: list[str | Path] = [REPO / "scripts/gradle", "--configuration-cache", f"-Ppins={tool('dev-pins')}"]
    builds = {
        "acceptanceRun": Command([*start, "acceptanceRun", f"--scenario=features/all.feature:{LINE}"], cwd=project, env=gradle.env(),
                                 prints=lambda output: "trial: passed (1 of 1 passed)" in output),
        "test": Command([*start, "test"], cwd=project, env=gradle.env(), prints=has_one_pass),
    }
    for build_to_warm in list(builds.values()) * 3:
        build_to_warm.run()
    times = bench.seconds(builds, runs=15)
    bench.at_most("seconds that acceptanceRun takes longer than test", times["acceptanceRun"] - times["test"], 0.3)


def run(bench: Bench) -> None:
    gradle = Gradle(bench.scratch)
    try:
        gradle.build_jars()
        compare(bench, gradle)
    finally:
        gradle.run("--stop")
