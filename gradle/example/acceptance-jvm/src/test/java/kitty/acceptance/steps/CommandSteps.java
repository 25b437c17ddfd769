package kitty.acceptance.steps;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import acceptancetools.driver.Command;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

/** Running the CLI, and how that ended. */
public final class CommandSteps {
    private final World world;

    public CommandSteps(World world) {
        this.world = world;
    }

    @When("I run {string}")
    public void run(String commandLine) {
        world.last = world.driver().run(commandLine.split(" "));
    }

    @When("I run {string} in the home folder {string}")
    public void runInHome(String commandLine, String folder) {
        world.last = world.driver().run(Command.of(commandLine.split(" ")).in(world.driver().home().resolve(folder).toString()));
    }

    @Then("it succeeds")
    public void succeeds() {
        world.last.assertSuccess();
    }

    @Then("it is refused with {string}")
    public void refused(String reason) {
        assertNotEquals(0, world.last.exitCode(), world.last::toString);
        assertTrue((world.last.stdout() + world.last.stderr()).contains(reason), world.last::toString);
    }

    @Then("it has created {string}")
    public void created(String file) {
        assertTrue(world.last.workingTree().created().contains(file), world.last.workingTree()::toString);
    }

    @Then("it has changed no file")
    public void unchanged() {
        assertTrue(world.last.workingTree().isUnchanged(), world.last.workingTree()::toString);
    }

    @Then("it prints {string}")
    public void prints(String text) {
        assertEquals(text, world.last.assertSuccess().stdout().strip());
    }
}
