package acceptancetools.driver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the setup file of the module whose scenarios are running. It first settles on one module, and only then looks
 * for the file, so a module that has none never gets that of another.
 */
final class SetupSearch {
    static final String FILE_NAME = "acceptance-setup.properties";

    /** A folder with one of these is a module. One that its root project configures has only its sources. */
    private static final List<String> SIGNS_OF_A_MODULE = List.of("build/" + FILE_NAME, "src/main", "src/test",
            "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "pom.xml");

    /** How the folders end into which Gradle, Eclipse, IntelliJ and Maven put a module's main code, and not its tests. */
    private static final List<String> MAIN_OUTPUTS =
            List.of("main", "bin/default", "production/classes", "production/resources", "target/classes");

    private SetupSearch() {}

    /** Returns where the running module has its setup file, or would have it. */
    static Path find() {
        return find(classPathFolders(), Path.of("").toAbsolutePath());
    }

    /**
     * The first test output on the class path names the module, since launchers put a module's own before those of its
     * dependencies. Without one, the working directory does, unless that lies above the first main output's module.
     */
    static Path find(List<Path> classPathFolders, Path workingDir) {
        Optional<Path> ofTests = firstModule(classPathFolders.stream().filter(folder -> !isMainOutput(folder)));
        if (ofTests.isPresent()) {
            return fileOf(ofTests.get());
        }
        Optional<Path> ofMain = firstModule(classPathFolders.stream());
        Optional<Path> ofWorkingDir = moduleAround(workingDir);
        if (ofMain.isPresent() && (ofWorkingDir.isEmpty() || ofMain.get().startsWith(ofWorkingDir.get()))) {
            return fileOf(ofMain.get());
        }
        return fileOf(ofWorkingDir.orElse(workingDir));
    }

    private static Optional<Path> firstModule(Stream<Path> outputs) {
        return outputs.map(SetupSearch::moduleOfOutput).flatMap(Optional::stream).findFirst();
    }

    private static boolean isMainOutput(Path folder) {
        return MAIN_OUTPUTS.stream().anyMatch(folder::endsWith) || isIn("out/production", folder);
    }

    private static boolean isIn(String parent, Path folder) {
        return folder.getParent() != null && folder.getParent().endsWith(parent);
    }

    private static Optional<Path> moduleOfOutput(Path folder) {
        if (isIn("out/test", folder) || isIn("out/production", folder)) {
            // IntelliJ can collect the output of all modules at the project's top, as out/test/MODULE.
            Path top = folder.getParent().getParent().getParent();
            Path named = top.resolve(folder.getFileName());
            if (isModule(named)) {
                return Optional.of(named);
            }
        }
        return moduleAround(folder);
    }

    /** Returns the nearest module at or above a folder, or a build directory with the file, wherever that lies. */
    private static Optional<Path> moduleAround(Path start) {
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(FILE_NAME)) || isModule(folder)) {
                return Optional.of(folder);
            }
        }
        return Optional.empty();
    }

    private static boolean isModule(Path folder) {
        return SIGNS_OF_A_MODULE.stream().map(folder::resolve).anyMatch(Files::exists);
    }

    private static Path fileOf(Path moduleOrBuildDir) {
        Path inBuildDir = moduleOrBuildDir.resolve(FILE_NAME);
        return Files.exists(inBuildDir) ? inBuildDir : moduleOrBuildDir.resolve("build").resolve(FILE_NAME);
    }

    /** Asks the class loader, since {@code java.class.path} may name only a launcher, or a jar that lists the rest. */
    private static List<Path> classPathFolders() {
        List<Path> folders = new ArrayList<>();
        try {
            for (URL root : Collections.list(Thread.currentThread().getContextClassLoader().getResources(""))) {
                if (root.getProtocol().equals("file")) {
                    folders.add(Path.of(root.toURI()).normalize());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new DriverException("the class path cannot be read: " + e.getMessage(), e);
        }
        return folders;
    }
}
