package kitty.acceptance.steps;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import acceptancetools.driver.Command;
import acceptancetools.driver.Driver;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.ArrayList;
import java.util.List;
import kitty.acceptance.environment.WorkPackage;

/** {@code acceptance-tools gate} around the CLI's own move to review. */
public final class GateSteps {
    private final World world;

    public GateSteps(World world) {
        this.world = world;
    }

    @When("{string} is handed in behind tests that never end")
    public void hanging(String wp) {
        gate(wp, "1s", "python", "-c", "import time; time.sleep(600)"); // The one way to sleep that every system has here.
    }

    @When("{string} is handed in behind tests that pass")
    public void passing(String wp) {
        gate(wp, "1m", "git", "fsck");
    }

    @Then("the gate ends as {string}, and the move is applied: {word}")
    public void outcome(String outcome, String applied) {
        assertEquals(List.of(outcome, applied.equals("yes")), List.of(world.last.json("outcome"), world.last.json("transition_applied")), world.last::toString);
    }

    private void gate(String wp, String timeout, String... tests) {
        String move = world.mission().submission(WorkPackage.valueOf(wp)).stream().collect(joining("\",\"", "[\"", "\"]"));
        List<String> argv = new ArrayList<>(List.of(Driver.binary(), "gate", "--format", "json", "--timeout", timeout, "--transition", move, "--"));
        argv.addAll(List.of(tests));
        world.last = world.driver().run(Command.of(argv));
    }
}
