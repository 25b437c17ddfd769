package acceptancetools.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.gradle.api.GradleException;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.FileTree;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;

/** Runs Cucumber as {@code prepare} said to. A failing scenario does not fail it: the evidence gives the verdict. */
@UntrackedTask(because = "Scenarios test a program that Gradle does not see, so they are never up to date")
public abstract class ScenariosTask extends Test {
    @Nested
    protected abstract PinnedBinary getBinary();

    /** The folder from which the paths in the binary's documents start. */
    @Internal
    protected abstract Property<File> getDirectory();

    @Internal
    protected abstract RegularFileProperty getPrepared();

    @Nested
    protected abstract CliUnderTest getCli();

    @Internal
    protected abstract RegularFileProperty getSuccessMarker();

    @Internal
    protected abstract Property<Attempts> getAttempts();

    /** Whether the task that gives the verdict is to run after this one. */
    @Internal
    protected abstract Property<Boolean> getWillBeJudged();

    /** Where to leave the setup, with which an IDE can run the same scenarios on the same CLI. */
    @Internal
    protected abstract RegularFileProperty getSetupFile();

    @Internal
    protected abstract Property<File> getConfig();

    @Internal
    protected abstract Property<Boolean> getKeepSandbox();

    @Internal
    protected abstract Property<Integer> getParallel();

    /** Where states are kept from run to run. Without it, they lie in the task's own folder, for one run. */
    @Internal
    protected abstract Property<File> getKeptCheckpoints();

    /** A folder with one class of the client, for a suite that has none of its own. */
    @Internal
    protected abstract ConfigurableFileCollection getStandIn();

    @Internal
    protected abstract MapProperty<String, Integer> getInheritedVariables();

    @Inject
    protected abstract FileSystemOperations getFiles();

    /** Gradle starts no JVM without a class, and the team's patterns for test classes match no step definitions. */
    @Override
    public FileTree getCandidateClassFiles() {
        return getTestClassesDirs().plus(getStandIn()).getAsFileTree();
    }

    /** Gradle calls this for {@code --tests}, before any task runs. */
    @Override
    public Test setTestNameIncludePatterns(List<String> patterns) {
        throw new InvalidUserDataException(IgnoredFilters.refusalOfTests());
    }

    @Override
    @TaskAction
    public void executeTests() {
        getAttempts().get().add(getName());
        if (!getWillBeJudged().getOrElse(true)) {
            throw new GradleException(PassTask.NO_VERDICT);
        }
        JsonFile prepared = JsonFile.read(getPrepared().get().getAsFile());
        leaveSetup();
        int scenarios = ((Number) prepared.get("scenarios")).intValue();
        boolean failed = scenarios > 0 && runRounds(prepared, scenarios);
        if (!failed) {
            ToolTask.write(getSuccessMarker().get().getAsFile().toPath(), new byte[0]);
        }
    }

    /** Starts the JVM once, or once for each round of a trial that is repeated. Returns whether anything failed. */
    private boolean runRounds(JsonFile prepared, int scenarios) {
        List<String> undone = TestSettings.undo(this);
        if (!undone.isEmpty()) {
            getLogger().warn("A pass runs each of its scenarios once, so it ignores these settings of {}: {}",
                    getName(), String.join(", ", undone));
        }
        InheritedVariables.renew(this, getInheritedVariables().get());
        configureJvm(prepared);

        List<Object> rounds = new ArrayList<>(List.of(Map.of()));
        prepared.find("runner", "later_rounds").ifPresent(later -> rounds.addAll((List<?>) later));
        Progress progress = new Progress(scenarios * rounds.size(), TestSettings.takeOverLogging(this), getLogger()::lifecycle);
        // These come after the task's own system properties, and so win over them.
        Map<Object, Object> properties = new LinkedHashMap<>((Map<?, ?>) prepared.get("runner", "properties"));
        getJvmArgumentProviders().add(() -> propertyArguments(properties));
        for (Object round : rounds) {
            properties.putAll((Map<?, ?>) round);
            addTestListener(progress); // Gradle drops its listeners after each run.
            addTestOutputListener(progress);
            super.executeTests();
        }
        return progress.hasSeenAFailure();
    }

    private void leaveSetup() {
        SetupFile setup;
        try {
            setup = SetupFile.of(getBinary().pin().verify(), getCli(), getDirectory().get(), getConfig().getOrNull(),
                    getKeepSandbox().get());
        } catch (GradleException problem) { // If there is a scenario to run, the same problem fails this task.
            setup = SetupFile.ofProblem(problem.getMessage());
        }
        setup.write(getSetupFile().get().getAsFile().toPath());
    }

    private void configureJvm(JsonFile prepared) {
        File base = getDirectory().get();
        setWorkingDir(prepared.path(base, "runner", "working_dir"));
        prepared.find("runner", "args_file").ifPresent(file -> jvmArgs("@" + file));
        prepared.find("runner", "junit_tags").ifPresent(tags -> ((JUnitPlatformOptions) getOptions()).includeTags(tags.toString()));
        if (prepared.find("runner", "config").isPresent()) {
            systemProperty("acceptance.config", prepared.path(base, "runner", "config"));
        }
        systemProperty("acceptance.binary", getBinary().verified());
        systemProperty("acceptance.keepSandbox", getKeepSandbox().get());
        getCli().dir(base).ifPresent(dir -> systemProperty("acceptance.cli.dir", dir));
        File checkpoints = new File(getPrepared().get().getAsFile().getParentFile(), "checkpoints");
        systemProperty("acceptance.checkpoints", getKeptCheckpoints().getOrElse(checkpoints));
        getFiles().delete(spec -> spec.delete(checkpoints));
    }

    /** Returns the planned properties as JVM arguments. {@code parallel} wins over what they carry from a runner class. */
    List<String> propertyArguments(Map<?, ?> planned) {
        Map<Object, Object> properties = new LinkedHashMap<>(planned);
        if (getParallel().isPresent()) {
            int threads = getParallel().get();
            properties.put("cucumber.execution.parallel.enabled", threads > 1);
            properties.put("cucumber.execution.parallel.config.strategy", "fixed");
            properties.put("cucumber.execution.parallel.config.fixed.parallelism", threads);
            properties.put("cucumber.execution.parallel.config.fixed.max-pool-size", threads);
        }
        return properties.entrySet().stream().map(entry -> "-D" + entry.getKey() + "=" + entry.getValue()).toList();
    }
}
