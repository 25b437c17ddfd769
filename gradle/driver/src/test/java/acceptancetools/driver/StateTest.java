package acceptancetools.driver;

import static acceptancetools.driver.Expect.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** States as the scenarios of one run use them. These tests are all one run, so each gives its states other names. */
@ExtendWith(RestoreSystemProperties.class)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh")
class StateTest {
    private static final int SCENARIOS = 4;

    @TempDir
    Path dir;

    private final AtomicInteger builds = new AtomicInteger();

    @BeforeEach
    void useAnEmptyFolder() {
        System.setProperty("acceptance.checkpoints", dir.resolve("checkpoints").toString());
    }

    private Consumer<Driver> ordering(String item) {
        return cli -> {
            builds.incrementAndGet();
            cli.run("sh", "-c", "echo $0 >>order.txt", item).assertSuccess();
        };
    }

    private static void runScenario(Consumer<Driver> steps) {
        ScenarioScope.begin(List.of(), (commandLine, transcript) -> {});
        try {
            steps.accept(Driver.current());
        } finally {
            ScenarioScope.end("a scenario", false);
        }
    }

    /** Starts {@link #SCENARIOS} scenarios at the same moment, and fails if any of them fails. */
    private static void runScenariosInParallel(Consumer<Driver> steps) throws Exception {
        CyclicBarrier allStarted = new CyclicBarrier(SCENARIOS);
        Callable<Void> scenario = () -> {
            allStarted.await();
            runScenario(steps);
            return null;
        };
        ExecutorService threads = Executors.newFixedThreadPool(SCENARIOS);
        try {
            for (Future<Void> outcome : threads.invokeAll(Collections.nCopies(SCENARIOS, scenario))) {
                outcome.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void aStateIsBuiltOnceAndEachScenarioGetsItsOwnCopy() throws Exception {
        Consumer<Driver> steps = cli -> {
            State.of("ordered tea", ordering("tea")).restoreInto(cli);
            assertEquals("tea\n", cli.run("sh", "-c", "cat order.txt; rm order.txt").stdout());
        };

        runScenariosInParallel(steps);
        runScenario(steps);

        assertEquals(1, builds.get());
    }

    @Test
    void aBuilderThatFailsRunsOnceAndFailsEveryScenario() throws Exception {
        Consumer<Driver> broken = cli -> {
            builds.incrementAndGet();
            throw new AssertionError("the builder broke");
        };
        Consumer<Driver> steps = cli -> assertRefused(
                "the state \"ordered nothing\" could not be built: the builder broke",
                () -> State.of("ordered nothing", broken).restoreInto(cli));

        runScenariosInParallel(steps);
        runScenario(steps);

        assertEquals(1, builds.get());
        assertFalse(Files.exists(dir.resolve("checkpoints")));
    }

    @Test
    void aLaterStateStartsFromACopyOfItsParent() {
        State coffee = State.of("ordered coffee", ordering("coffee"));
        State cake = coffee.then("ordered cake", ordering("cake"));

        runScenario(cli -> {
            cake.restoreInto(cli);
            assertEquals("coffee\ncake\n", cli.run("cat", "order.txt").stdout());
        });
        runScenario(cli -> {
            coffee.restoreInto(cli);
            assertEquals("coffee\n", cli.run("cat", "order.txt").stdout());
        });

        assertEquals(2, builds.get());
    }

    @Test
    void buildInRunsEveryBuilderAndSavesNoCheckpoint() {
        State bread = State.of("ordered soup", ordering("soup")).then("ordered bread", ordering("bread"));

        runScenario(cli -> {
            bread.buildIn(cli);
            assertEquals("soup\nbread\n", cli.run("cat", "order.txt").stdout());
        });

        assertFalse(Files.exists(dir.resolve("checkpoints")));
    }
}
