package acceptancetools.gradle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.gradle.api.Project;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which folder {@code cli} puts on the PATH. */
class CliUnderTestTest {
    private Path dir;
    private Project project;

    @BeforeEach
    void configure(@TempDir Path temporary) throws IOException {
        dir = temporary.toRealPath();
        project = Builds.project(dir, Map.of());
    }

    private Optional<File> folderOf(Object... cli) {
        Builds.block(project).getCli().setFrom(cli);
        return Builds.scenarios(project).getCli().dir(dir.toFile());
    }

    private Optional<File> folder(String path) {
        return Optional.of(dir.resolve(path).toFile());
    }

    @Test
    void anExecutableStandsForItsFolder() throws IOException {
        assertEquals(Optional.empty(), folderOf());
        assertEquals(folder("cli"), folderOf(Builds.program(dir.resolve("cli/shop"))));
        assertEquals(folder("cli"), folderOf("cli"));
    }

    @Test
    void installDistStandsForItsBin() throws IOException {
        project.getPluginManager().apply("application");
        Path installed = dir.resolve("build/install/" + project.getName());
        Builds.program(installed.resolve("bin/shop"));
        Builds.program(installed.resolve("uninstall.sh"));
        Builds.write(installed.resolve("lib/shop.jar"), "");

        assertEquals(Optional.of(installed.resolve("bin").toFile()), folderOf(project.getTasks().named("installDist")));
        assertTrue(Builds.dependencies(Builds.scenarios(project)).contains("installDist"));
        assertTrue(Builds.dependencies(Builds.task(project, "acceptanceSweep")).contains("installDist"));
        assertTrue(Builds.dependencies(Builds.task(project, "acceptanceSetup")).contains("installDist"));
    }

    @Test
    void whatCannotBeStartedIsRefused() throws IOException {
        Builds.write(dir.resolve("libs/shop.jar"), "");
        Builds.assertRefused(() -> folderOf("libs/shop.jar"), "is not executable", "installDist");
        Builds.assertRefused(() -> folderOf("libs"), "has no executable file");
        Builds.assertRefused(() -> folderOf("a", "b"), "one executable or one folder");
        Builds.assertRefused(() -> folderOf(project.fileTree("absent")), "holds no file");
    }
}
