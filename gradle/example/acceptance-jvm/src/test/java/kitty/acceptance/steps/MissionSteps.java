package kitty.acceptance.steps;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kitty.acceptance.environment.States;
import kitty.acceptance.environment.WorkPackage;

/** A mission's states, the moves between them, and what the CLI reports. */
public final class MissionSteps {
    private final World world;

    public MissionSteps(World world) {
        this.world = world;
    }

    @Given("a project with a mission {string}")
    public void created(String slug) {
        world.startFrom(slug, new States(slug).created());
    }

    @Given("a project with a mission {string}, built without a checkpoint")
    public void createdLive(String slug) {
        world.slug = slug;
        new States(slug).created().buildIn(world.driver());
    }

    @Given("the work package {string} of mission {string} is in lane {string}")
    public void inLane(String wp, String slug, String lane) {
        world.startFrom(slug, new States(slug).inLane(WorkPackage.valueOf(wp), lane));
    }

    @Given("the work package {string} of mission {string} was rejected")
    public void rejected(String wp, String slug) {
        world.startFrom(slug, new States(slug).rejected(WorkPackage.valueOf(wp)));
    }

    @When("the mission is planned")
    public void plan() {
        world.mission().plan();
    }

    @When("I try to start on {string}")
    public void start(String wp) {
        world.last = world.mission().start(WorkPackage.valueOf(wp));
    }

    @When("{string} is implemented as {string}")
    public void implement(String wp, String version) {
        world.mission().implement(WorkPackage.valueOf(wp), version);
    }

    @When("{string} is handed in for review")
    public void submit(String wp) {
        world.mission().submit(WorkPackage.valueOf(wp));
    }

    @When("the reviewer approves {string}")
    public void approve(String wp) {
        world.mission().approve(WorkPackage.valueOf(wp));
    }

    @Then("the status shows {string} in {string} and {string} in {string}")
    public void lanes(String first, String firstLane, String second, String secondLane) {
        assertEquals(Map.of(first, firstLane, second, secondLane), world.mission().lanes());
    }

    @Then("the status says {string}")
    public void statusSays(String text) {
        String status = world.mission().status().stdout();
        assertTrue(status.contains(text), status);
    }

    @Then("the status lists no work packages")
    public void noWorkPackages() {
        assertEquals(List.of(), world.mission().status().json("work_packages"));
    }

    @Then("the mission's file {string} contains {string}")
    public void missionFile(String file, String text) throws IOException {
        assertContains(world.mission().folder().resolve(file), text);
    }

    @Then("in the worktree of {string}, {string} contains {string}")
    public void worktreeFile(String wp, String file, String text) throws IOException {
        assertContains(world.mission().worktree(WorkPackage.valueOf(wp)).resolve(file), text);
    }

    private static void assertContains(Path file, String text) throws IOException {
        String content = Files.readString(file);
        assertTrue(content.contains(text), content);
    }
}
