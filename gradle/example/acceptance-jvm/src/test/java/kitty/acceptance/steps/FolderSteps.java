package kitty.acceptance.steps;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The sandbox's repository and home. */
public final class FolderSteps {
    private final World world;
    private List<String> history;

    public FolderSteps(World world) {
        this.world = world;
    }

    @Given("a repository with one commit")
    public void oneCommit() {
        git("commit", "--allow-empty", "--message", "First");
        history = history();
    }

    @Then("HEAD and the number of commits are as they were")
    public void sameHistory() {
        assertEquals(history, history());
    }

    @Then("HEAD and the number of commits have changed")
    public void otherHistory() {
        assertNotEquals(history.get(0), history().get(0));
        assertNotEquals(history.get(1), history().get(1));
    }

    @Given("an empty home folder {string}")
    public void emptyFolder(String folder) throws IOException {
        assertEquals(List.of(), below(Files.createDirectories(world.driver().home().resolve(folder))));
    }

    @Then("the home folder {string} holds files")
    public void holdsFiles(String folder) throws IOException {
        assertNotEquals(List.of(), below(world.driver().home().resolve(folder)));
    }

    @Then("the number of repositories in the home folder {string} is {int}")
    public void repositories(String folder, int count) throws IOException {
        assertEquals(count, below(world.driver().home().resolve(folder)).stream().filter(path -> path.endsWith(".git")).count());
    }

    private List<String> history() {
        return List.of(git("rev-parse", "HEAD"), git("rev-list", "--all", "--count"));
    }

    private String git(String... args) {
        return world.driver().run(Stream.concat(Stream.of("git"), Stream.of(args)).toArray(String[]::new)).assertSuccess().stdout();
    }

    private static List<Path> below(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.skip(1).toList();
        }
    }
}
