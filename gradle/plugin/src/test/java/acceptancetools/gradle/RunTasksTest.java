package acceptancetools.gradle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gradle.api.Project;
import org.gradle.testfixtures.ProjectBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A trial hands its options to the binary, and waits for the CLI but for no task of a pass. */
class RunTasksTest {
    @TempDir
    Path dir;

    private static RunTask run(Project project) {
        return (RunTask) Builds.task(project, "acceptanceRun");
    }

    @Test
    void theOptionsBecomeFlags() {
        Project project = Builds.project(dir, dir.resolve("typed"), Map.of("tags", "@property"));
        List<String> plain = Builds.command(project, "acceptanceRunPrepare");
        assertEquals(List.of("--typed-in=" + dir.resolve("typed"), "--tags=@property"), plain.subList(3, plain.size()));

        run(project).selectPlaces(List.of("a, b.feature:3", "cart"));
        run(project).selectNames("^Pay");
        run(project).selectTags("not @slow");
        run(project).updateSnapshots(true);
        List<String> all = Builds.command(project, "acceptanceRunPrepare");
        assertEquals(List.of("--scenario=a, b.feature:3", "--scenario=cart", "--name=^Pay", "--tags=not @slow",
                "--update-snapshots"), all.subList(4, all.size()));
    }

    @Test
    void aBundleStartsWhereTheCommandWasTyped() {
        Project project = Builds.project(dir, dir.resolve("typed"), Map.of());
        run(project).selectFailedIn(List.of("night.zip"));
        run(project).repeat("20");
        run(project).selectFailed(true);
        List<String> all = Builds.command(project, "acceptanceRunPrepare");
        assertEquals(List.of("--from=" + dir.resolve("typed/night.zip"), "--repeat=20", "--failed"), all.subList(4, all.size()));
    }

    private static String rerunLine(Project project) {
        return String.join(" ", run(project).getCommand().get().stream().filter(flag -> flag.startsWith("--rerun-with="))
                .map(flag -> flag.substring("--rerun-with=".length())).toList());
    }

    @Test
    void theLineThatRunsAScenarioAgainKeepsWhatIsTestedAndDropsTheSelection() throws IOException {
        Map<String, String> typed = Map.of("acceptance.cli", "../shop", "cliVersion", "2", "pass", "wip", "shard", "1/2", "password", "x");
        assertEquals("gradle -Pacceptance.cli=../shop -PcliVersion=2 acceptanceRun", rerunLine(Builds.project(dir, typed)));

        Builds.write(dir.resolve("gradlew"), "");
        Project child = ProjectBuilder.builder().withParent(Builds.root(dir)).withName("shop").build();
        assertEquals("./gradlew :shop:acceptanceRun", rerunLine(Builds.withPlugin(child, dir, Map.of())));
        assertEquals("./gradlew :acceptanceRun", rerunLine(Builds.withPlugin(child.getParent(), dir, Map.of())));

        Project elsewhere = Builds.project(dir, Map.of());
        elsewhere.getGradle().getStartParameter().setProjectDir(dir.toFile());
        assertEquals(dir.resolve("gradlew") + " -p " + dir + " acceptanceRun", rerunLine(elsewhere));
    }

    @Test
    void eachRunBeginsAndEndsTheReport() {
        Project project = Builds.project(dir, Map.of());
        for (String task : List.of("Start", "Evidence", "RunStart", "Run", "SweepStart", "Sweep", "SmokeStart", "Smoke")) {
            List<String> command = Builds.task(project, "acceptance" + task).getCommand().get();
            assertTrue(command.contains("--report=" + dir.resolve("build/reports/acceptance/index.html")), command::toString);
        }
    }

    @Test
    void testsIsRefusedOnEachTaskThatRunsScenarios() {
        Project project = Builds.project(dir, Map.of());
        Builds.assertRefused(() -> run(project).refuseTests(List.of("Cart")), "--tests", "acceptanceRun --name");
        Builds.assertRefused(() -> ((PassTask) project.getTasks().getByName("acceptance")).refuseTests(List.of("Cart")), "--tests");
        Builds.assertRefused(() -> Builds.scenarios(project).setTestNameIncludePatterns(List.of("Cart")), "--tests");
    }

    @Test
    void itWaitsForTheStepsAndTheCliAndForNoTaskOfAPass() {
        Project project = Builds.project(dir, Map.of("wheel", "shop.whl"));
        assertEquals(Set.of("acceptanceRunStart", "acceptanceRunPrepare", "acceptanceRunScenarios"), Builds.dependencies(run(project)));
        Set<String> ofPrepare = Builds.dependencies(Builds.task(project, "acceptanceRunPrepare"));
        assertTrue(ofPrepare.containsAll(Set.of("compileTestJava", "acceptanceProvision")), ofPrepare::toString);
        assertFalse(ofPrepare.contains("acceptanceStart"));
        Set<String> ofScenarios = Builds.dependencies(project.getTasks().getByName("acceptanceRunScenarios"));
        assertFalse(ofScenarios.stream().anyMatch(name -> name.startsWith("acceptance")), ofScenarios::toString);
    }

    @Test
    void anOldJavaIsRefused() {
        RunPrepareTask prepare = (RunPrepareTask) Builds.task(Builds.project(dir, Map.of()), "acceptanceRunPrepare");
        prepare.getJavaVersion().set(11);
        Builds.assertRefused(prepare::exec, "11", "17");
    }
}
