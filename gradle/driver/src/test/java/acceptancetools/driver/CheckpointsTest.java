package acceptancetools.driver;

import static acceptancetools.driver.Expect.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** When a later run reuses a checkpoint, and when it builds the state again. Each {@link Checkpoints} is one run. */
@ExtendWith(RestoreSystemProperties.class)
class CheckpointsTest {
    @TempDir
    Path dir;

    private final AtomicInteger builds = new AtomicInteger();
    private Path classes;
    private State stocked;

    @BeforeEach
    void testAWheelAndKeepItsCheckpoints() throws Exception {
        System.setProperty("acceptance.checkpoints", dir.resolve("kept").toString());
        System.setProperty("acceptance.cli.sha256", "digest of one wheel");
        classes = Files.createDirectory(dir.resolve("classes"));
        Files.writeString(classes.resolve("Steps.class"), "the steps");
        stocked = State.of("stocked", RelocatedBuilder.from(classes, cli -> builds.incrementAndGet()));
    }

    /** Returns how many builders run in a new run, in which two scenarios need the state. */
    private int buildsInANewRun(State state) {
        builds.set(0);
        Checkpoints run = new Checkpoints();
        assertEquals(run.findOrBuild(state), run.findOrBuild(state));
        return builds.get();
    }

    @Test
    void aKeptCheckpointIsReused() {
        assertEquals(1, buildsInANewRun(stocked));
        assertEquals(0, buildsInANewRun(stocked));
    }

    @Test
    void aRunWithAnEmptyFolderBuildsAgain() {
        assertEquals(1, buildsInANewRun(stocked));
        System.setProperty("acceptance.checkpoints", dir.resolve("of the second run").toString());
        assertEquals(1, buildsInANewRun(stocked));
        System.setProperty("acceptance.checkpoints", dir.resolve("of the third run").toString());
        assertEquals(1, buildsInANewRun(stocked));
    }

    @Test
    void aWheelWithOtherBytesBuildsAgain() {
        assertEquals(1, buildsInANewRun(stocked));
        System.setProperty("acceptance.cli.sha256", "digest of other bytes");
        assertEquals(1, buildsInANewRun(stocked));
    }

    @Test
    void otherCodeBesideTheBuilderBuildsAgain() throws Exception {
        assertEquals(1, buildsInANewRun(stocked));
        Files.writeString(classes.resolve("Helper.class"), "a class that the builder may call");
        assertEquals(1, buildsInANewRun(stocked));
    }

    @Test
    void aCliThatIsNoWheelBuildsInEveryRun() {
        assertEquals(1, buildsInANewRun(stocked));
        System.setProperty("acceptance.cli.sha256", ""); // As `prepare` gives it for such a CLI.
        assertEquals(1, buildsInANewRun(stocked));
        assertEquals(1, buildsInANewRun(stocked));
    }

    @Test
    void aCliInAnotherFolderBuildsAgain() throws Exception {
        System.setProperty("acceptance.cli.dir", Files.createDirectory(dir.resolve("one venv")).toString());
        assertEquals(1, buildsInANewRun(stocked));
        System.setProperty("acceptance.cli.dir", Files.createDirectory(dir.resolve("another venv")).toString());
        assertEquals(1, buildsInANewRun(stocked));
    }

    @Test
    void anotherConfigurationBuildsAgain() throws Exception {
        Path config = Files.writeString(dir.resolve("acceptance.json"), "{}");
        System.setProperty("acceptance.config", config.toString());
        assertEquals(1, buildsInANewRun(stocked));
        Files.writeString(config, "{\"glue\": [\"shop\"]}");
        assertEquals(1, buildsInANewRun(stocked));
    }

    @Test
    void aLaterStateReusesTheCheckpointOfItsParent() {
        assertEquals(1, buildsInANewRun(stocked));
        assertEquals(1, buildsInANewRun(stocked.then("sold", cli -> builds.incrementAndGet())));
    }

    @Test
    void aCheckpointThatAnotherRunSavesFirstIsUsed() {
        State ofTheQuickRun = State.of("raced", cli -> {});
        State ofTheSlowRun = State.of("raced", cli -> new Checkpoints().findOrBuild(ofTheQuickRun));

        assertEquals(new Checkpoints().findOrBuild(ofTheSlowRun), new Checkpoints().findOrBuild(ofTheQuickRun));
    }

    @Test
    void aCheckpointThatCannotBeSavedFailsTheState() throws Exception {
        Files.writeString(dir.resolve("kept"), "a file in the place of the folder");

        assertRefused("could not be built: `acceptance-tools checkpoint` failed", () -> buildsInANewRun(stocked));
    }
}
