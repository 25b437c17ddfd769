package acceptancetools.gradle;

import java.io.File;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;

/** The settings of one build: a {@code -P} property where there is one, else the {@code acceptance} block. */
final class Options {
    static final String TAG_FILTER = "cucumber.filter.tags";

    private final Project project;
    private final ProviderFactory providers;
    private final AcceptanceExtension block;
    private final Function<String, Provider<String>> properties;

    Options(Project project, AcceptanceExtension block, Function<String, Provider<String>> properties) {
        this.project = project;
        this.providers = project.getProviders();
        this.block = block;
        this.properties = properties;
    }

    Provider<String> property(String name) {
        return properties.apply(name);
    }

    /** A path on the command line starts where the command was typed, not in whichever project reads it. */
    private Provider<File> file(String name) {
        File typedIn = project.getGradle().getStartParameter().getCurrentDir();
        return property(name).map(path -> typedIn.toPath().resolve(path).toFile());
    }

    /** Not {@code orElse}, which would lose the task that makes the fallback. */
    private Provider<File> file(String name, Provider<RegularFile> fallback) {
        return property(name).isPresent() ? file(name) : fallback.map(RegularFile::getAsFile);
    }

    /** Absent when the command line names a CLI of another kind. */
    Provider<File> wheel() {
        return property("cli").isPresent() ? file("wheel") : file("wheel", block.getWheel());
    }

    FileCollection cli() {
        if (property("cli").isPresent()) {
            return project.files(file("cli"));
        }
        return property("wheel").isPresent() ? project.files() : block.getCli();
    }

    /** The block's version is that of the block's CLI, and of no other. */
    Provider<String> cliVersion() {
        boolean another = property("wheel").isPresent() || property("cli").isPresent();
        return another ? property("cliVersion") : property("cliVersion").orElse(block.getCliVersion());
    }

    Provider<File> requirements() {
        return file("requirements", block.getRequirements());
    }

    Provider<String> python() {
        return property("python").orElse(block.getPython());
    }

    Provider<File> durations() {
        return file("durations");
    }

    Provider<File> checkpoints() {
        return file("checkpoints");
    }

    Provider<File> pins() {
        return file("pins", block.getPins()).orElse(nearest("pins.json"));
    }

    Provider<File> config() {
        return file("config", block.getConfig()).orElse(nearest("acceptance.json"));
    }

    private Provider<File> nearest(String name) {
        File start = project.getProjectDir();
        return providers.provider(() -> {
            for (File dir = start; dir != null; dir = dir.getParentFile()) {
                File file = new File(dir, name);
                if (file.exists()) {
                    return file;
                }
            }
            return null;
        });
    }

    /** Where the binary runs, which is what its default paths start from when there is no configuration. */
    Provider<File> workingDir() {
        File dir = project.getProjectDir();
        File withoutConfig = dir.getName().equals("acceptance-jvm") ? dir.getParentFile() : project.getRootDir();
        return config().map(File::getParentFile).orElse(withoutConfig);
    }

    /** A bad number is refused at once, before any task has touched the evidence. */
    Provider<Integer> parallel() {
        Integer given = property("parallel").map(Options::count).getOrNull();
        return given == null ? block.getParallel() : providers.provider(() -> given);
    }

    private static Integer count(String text) {
        if (!text.matches("[1-9][0-9]{0,3}")) {
            throw new InvalidUserDataException("-Pparallel must be a number from 1 to 9999, but is \"" + text + "\"");
        }
        return Integer.valueOf(text);
    }

    Provider<String> sourceSet() {
        return property("sourceSet").orElse(block.getSourceSet()).orElse("test");
    }

    boolean keepSandbox() {
        return !property("keepSandbox").getOrElse("false").equals("false");
    }

    /** Whether the command line says what to run, and so needs no task name. */
    boolean selectsScenarios() {
        return property("pass").isPresent() || property("tags").isPresent();
    }

    /** A folder name for what this selection keeps between its tasks, so that two passes can run at once. */
    String selectionName() {
        if (property("pass").isPresent()) {
            return property("pass").get().replaceAll("[^\\w-]", "_");
        }
        return property("tags").isPresent() ? "-tags" : "gating";
    }

    /** The flags that name the pass. A hand-set filter is handed on beside the pass, for the binary to refuse. */
    Provider<List<String>> selection(Provider<String> filterOfTheTask) {
        Provider<String> handSet = providers.systemProperty(TAG_FILTER)
                .orElse(property(TAG_FILTER))
                .orElse(providers.environmentVariable("CUCUMBER_FILTER_TAGS"))
                .orElse(filterOfTheTask);
        Provider<String> pass = property("pass").orElse(handSet.map(filter -> "gating"));
        Provider<String> tags = property("tags").orElse(handSet);
        return flag("--pass", pass).zip(flag("--tags", tags), Options::concat);
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** The flag with its value, or nothing when there is no value. */
    static Provider<List<String>> flag(String name, Provider<?> value) {
        return value.map(given -> List.of(name + "=" + given)).orElse(List.of());
    }
}
