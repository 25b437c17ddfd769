package client;

import acceptancetools.driver.Background;
import acceptancetools.driver.Command;
import acceptancetools.driver.Driver;
import acceptancetools.driver.DriverException;
import acceptancetools.driver.Outcome;
import acceptancetools.driver.Result;
import acceptancetools.driver.Sandbox;
import acceptancetools.driver.WorkingTree;
import io.cucumber.java.After;
import io.cucumber.java.en.Given;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

public class Steps {
    private static final Driver DRIVER = Driver.current();
    private static final Duration LONG = Duration.ofMinutes(2);
    private static final CyclicBarrier ALL = new CyclicBarrier(3);

    private static Command sh(String script) {
        return Command.of("sh", "-c", script);
    }

    private static void assertEquals(Object want, Object got) {
        assertTrue(java.util.Objects.equals(want, got), "got " + got + ", want " + want);
    }

    private static void assertTrue(boolean holds, Object... detail) {
        if (!holds) {
            throw new AssertionError(List.of(detail));
        }
    }

    private static Throwable assertThrows(Class<? extends Throwable> kind, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | AssertionError thrown) {
            assertTrue(kind.isInstance(thrown), thrown);
            return thrown;
        }
        throw new AssertionError("no " + kind.getSimpleName() + " was thrown");
    }

    private static void refused(String part, Runnable action) {
        String message = assertThrows(DriverException.class, action).getMessage();
        assertTrue(message.contains(part), message);
    }

    @After("@hook")
    public void inAHook() {
        DRIVER.run("echo", "from a hook");
    }

    @Given("I run {string}")
    public void run(String script) {
        DRIVER.run(sh(script));
    }

    @Given("I start {string}")
    public void start(String program) throws InterruptedException {
        Background command = DRIVER.start(program);
        while (command.isRunning()) {
            Thread.sleep(10);
        }
    }

    @Given("a command fails in a folder")
    public void fails() {
        DRIVER.run("mkdir", "a b");
        DRIVER.run(sh("echo \"$WHO's in ${PWD##*/}\"; exit 3").in("a b").env("WHO", "it")).assertSuccess();
    }

    @Given("no command")
    public void nothing() {}

    @Given("text arrives intact")
    public void text() {
        List<String> words = List.of("a b", "\"q\" 'q'", "", "caf\u00e9 \ud83d\ude00", "back\\slash\\", "$HOME *", "two\nlines");
        for (String word : words) {
            Command command = Command.of("sh", "-c", "printf '%s|%s|' \"$1\" \"$WORD\"; cat", "sh", word).env("WORD", word).stdin(word);
            assertEquals(word + "|" + word + "|" + word, DRIVER.run(command).stdout());
        }
        assertEquals("ff00", DRIVER.run(sh("od -An -tx1 | tr -d ' \n'").stdin(new byte[] {-1, 0})).stdout());
        assertEquals("3000000", DRIVER.run(Command.of("wc", "-c").stdin(new byte[3_000_000])).stdout().trim());
    }

    @Given("results are whole")
    public void results() throws Exception {
        Files.writeString(DRIVER.work().resolve("old"), "1");
        Files.writeString(DRIVER.work().resolve("gone"), "1");
        Result result = DRIVER.run(sh("echo 2 >old; rm gone; touch new ~/mine; echo out; echo err >&2; sleep 600 & exit 124"));
        assertEquals(124, result.exitCode());
        assertEquals(List.of("out\n", "err\n"), List.of(result.stdout(), result.stderr()));
        assertEquals(new WorkingTree(List.of("new"), List.of("old"), List.of("gone")), result.workingTree());
        assertEquals(1, result.leaked().size());
        assertTrue(Files.exists(DRIVER.home().resolve("mine")));
        assertThrows(AssertionError.class, result::json);
        assertTrue(DRIVER.run("true").workingTree().isUnchanged());
        assertTrue(DRIVER.run(Command.of("seq", "1000").maxOutput(100)).truncated());
        assertEquals("under test: fixed ***\n", DRIVER.run("shop", System.getenv("TOKEN")).stdout());

        Result json = DRIVER.run(Command.of("cat").stdin(
                "{\"a\": [1, -2.5e1, true, null, {}, [], 12345678901234567890], \"s\": \"\\u00e9\\n\\\"\\/\\\\\"}"));
        assertEquals(List.of(1L, new BigDecimal("-2.5e1"), true), ((List<?>) json.json("a")).subList(0, 3));
        assertEquals(null, json.json("a", 3));
        assertEquals(Map.of(), json.json("a", 4));
        assertEquals(new BigDecimal("12345678901234567890"), json.json("a", 6));
        assertEquals("\u00e9\n\"/\\", json.json("s"));
        assertThrows(AssertionError.class, () -> json.json("a", 7));
        assertThrows(AssertionError.class, () -> json.json("b"));
    }

    @Given("only an exit has an exit code")
    public void endings() {
        Command slow = sh("sleep 600").timeout(Duration.ofMillis(100));
        refused("timed out", () -> DRIVER.run(slow));
        Result late = DRIVER.run(slow.allowing(Outcome.TIMEOUT));
        assertEquals(Outcome.TIMEOUT, late.outcome());
        refused("no exit code", late::exitCode);
        refused("signal 9", () -> DRIVER.run(sh("kill -9 $$")));
        refused("COMMAND_NOT_FOUND", () -> DRIVER.run("no-such-program"));
        assertEquals(Outcome.START_FAILED, DRIVER.run(Command.of("no-such-program").allowing(Outcome.START_FAILED)).outcome());
        refused("OUTSIDE_SANDBOX", () -> DRIVER.run(sh("true").in("/")));
        refused("SUPERVISOR_LOST", () -> DRIVER.run(sh("kill -9 $PPID; sleep 600").allowing(Outcome.SIGNALLED)));
        Thread.currentThread().interrupt();
        refused("interrupted", () -> DRIVER.run(sh("sleep 600")));
        assertTrue(Thread.interrupted());
        assertThrows(IllegalArgumentException.class, () -> Command.of());
        assertThrows(IllegalArgumentException.class, () -> slow.timeout(Duration.ZERO));
        assertThrows(IllegalArgumentException.class, () -> slow.env("A=B", ""));
        assertThrows(IllegalArgumentException.class, () -> slow.maxOutput(0));
    }

    @Given("background commands outlive steps")
    public void background() {
        Background server = DRIVER.start(sh("echo $$ >pid; echo listening; exec sleep 600")).awaitOutput("listening", LONG);
        DRIVER.run(sh("kill -0 $(cat pid)")).assertSuccess();
        assertTrue(server.isRunning());
        assertEquals(Outcome.CANCELLED, server.stop().outcome());
        assertEquals("listening\n", server.stop().stdout());
        assertEquals(1, DRIVER.run(sh("kill -0 $(cat pid)")).exitCode());
        assertEquals(7, DRIVER.start(sh("exit 7")).await(LONG).exitCode());
        refused("the command ended", () -> DRIVER.start("true").awaitOutput("never", LONG));
        refused("ms passed", () -> DRIVER.start("sleep", "600").awaitOutput("never", Duration.ofMillis(50)));
        refused("ran for over", () -> DRIVER.start("sleep", "600").await(Duration.ofMillis(50)));
    }

    @Given("a server is left running")
    public void server() {
        DRIVER.start(sh("setsid sleep 600 & echo $$ $! >>\"$NOTES/pids\"; echo up; wait")).awaitOutput("up", LONG);
    }

    @Given("the JVM is killed")
    public void killed() throws Exception {
        new ProcessBuilder("sh", "-c", "kill -9 " + ProcessHandle.current().pid()).start().waitFor();
    }

    @Given("other threads need a pinned driver")
    public void threads() throws Exception {
        Driver pinned = DRIVER.pinned();
        FutureTask<Result> task = new FutureTask<>(() -> {
            refused("no scenario is running", DRIVER::work);
            return pinned.run("echo", "from a thread");
        });
        new Thread(task).start();
        task.get().assertSuccess();

        Sandbox own = new Sandbox();
        var work = own.work();
        own.close();
        assertTrue(!Files.exists(work));
        refused("closed", own::work);
    }

    @Given("{word} is alone in its sandbox while the others run")
    public void parallel(String name) throws Exception {
        DRIVER.run("touch", name);
        ALL.await(LONG.toSeconds(), TimeUnit.SECONDS);
        assertEquals(name + "\n", DRIVER.run("ls").stdout());
    }
}
