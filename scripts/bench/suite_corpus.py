"""Writes a large suite in which every step has exactly one definition and every tag is valid.

A file has a Background of 2 steps, 8 scenarios and 2 outlines of 3 rows, each of 6 steps: 14 scenarios and 112 steps.
The 500 definitions are 20 phrases about each of 25 things.
"""

import random
import re
from collections.abc import Callable
from pathlib import Path

STEPS_PER_FILE = 112
THINGS: list[str] = """account archive basket booking channel contract coupon customer delivery device document folder invoice
    ledger licence message order parcel payment receipt refund schedule shipment ticket voucher""".split()
STATES: list[str] = "open closed pending paid late frozen north south".split()
PHRASES: dict[str, list[str]] = {
    "Given": ["a new # called {string}", "the # {string} is marked {word}", "there were {int} older #(s)",
              "the # {string} is held by {string}", "a blank # register", "the # quota is {int}",
              "clerk {word} keeps the # {string}"],
    "When": ["I file the # {string}", "I send the # {string} to {word}", "I cancel/drop the # {string}",
             "I print the latest {int} #(s)", "I merge the # {string} into {string}", "I reload each #"],
    "Then": ["the # {string} is listed", "the # total is {int}", "the # summary mentions {string}",
             "the # column {word} shows {string}", "no # is missing", "the # export ends with {int}",
             "the # {string} holds {int} lines"],
}
PARAMETER: re.Pattern[str] = re.compile(r"\{(\w+)\}")
STORY: list[tuple[str, str]] = [("Given", "Given"), ("And", "Given"), ("When", "When"),
                                ("Then", "Then"), ("And", "Then"), ("And", "Then")]


class Writer:
    """Makes up feature files, always the same ones."""

    def __init__(self) -> None:
        self.random = random.Random(7)

    def value(self, kind: str) -> str:
        if kind == "word":
            return self.random.choice(STATES)
        return str(self.random.randrange(200)) if kind == "int" else f"{self.random.choice(THINGS)}-{self.random.randrange(1000)}"

    def step(self, keyword: str, kind: str, fill: Callable[[str], str]) -> str:
        text = self.random.choice(PHRASES[kind]).replace("#", self.random.choice(THINGS))
        text = text.replace("(s)", "s").replace("cancel/drop", self.random.choice(["cancel", "drop"]))
        return f"    {keyword} " + PARAMETER.sub(lambda m: f'"{fill(m[1])}"' if m[1] == "string" else fill(m[1]), text)

    def tags(self, number: int) -> str:
        extra = [" @wip @wip-owner:billing @wip-since:2026-09-01", f" @defect:{number + 1}", f" @qa:QA-{number}"] + [""] * 7
        return f"  @promise:B-{number:05d}{self.random.choice(extra)}"

    def scenario(self, number: int) -> list[str]:
        return ["", self.tags(number), f"  Scenario: Story {number}", *(self.step(*role, self.value) for role in STORY)]

    def outline(self, number: int) -> list[str]:
        steps = [self.step(*role, lambda kind: f"<{kind}>") for role in STORY]
        columns = [kind for kind in ("int", "string", "word") if any(f"<{kind}>" in step for step in steps)] or ["int"]
        rows = [columns, *([self.value(kind) for kind in columns] for _ in range(3))]
        return ["", self.tags(number), f"  Scenario Outline: Story {number}", *steps,
                "", "    Examples:", *(f"      | {' | '.join(row)} |" for row in rows)]

    def feature(self, index: int, thing: str) -> str:
        lines = [f"@{thing}", f"Feature: Office work {index}", "  How the back office handles this part.", "",
                 "  Background:", *(self.step(*role, self.value) for role in STORY[:2])]
        for i in range(10):
            lines += (self.outline if i % 5 == 4 else self.scenario)(index * 10 + i)
        return "\n".join(lines) + "\n"


def glue(thing: str) -> str:
    methods: list[str] = []
    for keyword, phrases in PHRASES.items():
        for phrase in phrases:
            formal = ", ".join(f"{'int' if kind == 'int' else 'String'} p{i}" for i, kind in enumerate(PARAMETER.findall(phrase)))
            methods.append(f'    @{keyword}("{phrase.replace("#", thing)}")\n    public void m{len(methods)}({formal}) {{\n    }}\n')
    return f"package office;\n\nimport io.cucumber.java.en.*;\n\npublic class {thing.title()} {{\n" + "\n".join(methods) + "}\n"


def write(root: Path, files: int) -> Path:
    """Fills root/features and root/steps, and returns root."""
    (root / "steps").mkdir(parents=True)
    for thing in THINGS:
        (root / "features" / thing).mkdir(parents=True)
        (root / "steps" / f"{thing.title()}.java").write_text(glue(thing))
    writer = Writer()
    for index in range(files):
        thing = THINGS[index % len(THINGS)]
        (root / "features" / thing / f"{index:05d}.feature").write_text(writer.feature(index, thing))
    return root
