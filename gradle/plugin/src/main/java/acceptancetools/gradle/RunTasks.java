package acceptancetools.gradle;

import static acceptancetools.gradle.Options.flag;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskContainer;

/** The tasks of a trial. They take the CLI, the settings and the client from those of a pass, and none of them runs one. */
final class RunTasks {
    static final String RUN = "acceptanceRun";
    static final String START = "acceptanceRunStart";
    static final String PREPARE = "acceptanceRunPrepare";
    static final String SCENARIOS = "acceptanceRunScenarios";

    /** It lies in the folder that the binary empties for each trial. */
    private static final String SUCCESS_MARKER = "trial/succeeded";

    private final Project project;
    private final TaskContainer tasks;
    private final Options options;
    private final PassTasks pass;
    private final Provider<Directory> work;

    RunTasks(Project project, Options options, PassTasks pass) {
        this.project = project;
        this.tasks = project.getTasks();
        this.options = options;
        this.pass = pass;
        this.work = project.getLayout().getBuildDirectory().dir("tmp/" + RUN);
    }

    void register() {
        tasks.register(START, StartTask.class, this::start);
        tasks.register(PREPARE, RunPrepareTask.class, this::prepare);
        tasks.register(SCENARIOS, RunScenariosTask.class, this::scenarios);
        tasks.register(RUN, RunTask.class, this::run);
        PassTasks.whenScheduled(project, SCENARIOS, RunScenariosTask.class, task -> {
            task.useJUnitPlatform(); // The team may have had all its Test tasks use JUnit 4 or TestNG since.
            pass.takeTheirSettings();
            task.imitate(pass.scenarios());
            task.setTestClassesDirs(pass.scenarios().getTestClassesDirs());
            task.setClasspath(project.files(workFile(PassTasks.WITNESS)).plus(pass.scenarios().getClasspath()));
        });
    }

    private void start(StartTask task) {
        task.setDescription("Removes the last trial of " + RUN + ", and its report.");
        pass.begin(task, "trial", "prepare");
        pass.refuseIgnoredFilters(task);
        task.getDocument().set(workFile("started.json"));
        task.getCommand().addAll(flag("--dir", work));
    }

    private void prepare(RunPrepareTask task) {
        task.setDescription("Selects the scenarios of " + RUN + ".");
        task.dependsOn(START);
        // In one build with a pass, a snapshot must not change while that runs.
        task.mustRunAfter(PassTasks.SCENARIOS, PassTasks.EVIDENCE, PassTasks.SWEEP, PassTasks.SMOKE, PassTasks.LOCK);
        pass.inspectTheGlue(task, work);
        pass.use(task, task.getCli());
        pass.share(task, task.getAttempts());
        task.getJavaVersion().set(project.provider(() -> pass.java().getLanguageVersion().asInt()));
        task.getCommand().addAll("trial", "prepare");
        task.getCommand().addAll(flag("--dir", work));
        task.getCommand().addAll(project.provider(this::selection));
        task.getCommand().addAll(options.agentsFlag());
        task.getCommand().addAll(flag("--wheel", options.wheel()));
        task.getCommand().addAll(flag("--cli-version", options.cliVersion()));
        task.getCommand().addAll(project.provider(pass::cucumberProperties));
    }

    /** Returns the options of the command line as the binary's flags. */
    private List<String> selection() {
        RunTask run = tasks.named(RUN, RunTask.class).get();
        List<String> flags = new ArrayList<>();
        File typedIn = project.getGradle().getStartParameter().getCurrentDir();
        flags.add("--typed-in=" + typedIn);
        run.getPlaces().get().forEach(place -> flags.add("--scenario=" + place));
        flags.addAll(flag("--name", run.getNamePattern()).get());
        flags.addAll(flag("--tags", run.getTagExpression().orElse(options.tags())).get());
        run.getBundles().get().forEach(bundle -> flags.add("--from=" + typedIn.toPath().resolve(bundle)));
        flags.addAll(flag("--repeat", run.getRounds()).get());
        if (run.getOnlyFailed().getOrElse(false)) {
            flags.add("--failed");
        }
        if (run.getUpdatesSnapshots().getOrElse(false)) {
            flags.add("--update-snapshots");
        }
        return flags;
    }

    private void scenarios(RunScenariosTask task) {
        task.setDescription("Runs the scenarios of " + RUN + ".");
        // It depends on no plan, so that a task which depends on all Test tasks starts no trial.
        task.mustRunAfter(PREPARE, OwnTests.SETUP);
        task.onlyIf(RUN + " has selected scenarios", self -> ((ScenariosTask) self).getAttempts().get().has(PREPARE));
        pass.runAsPrepared(task, work);
        task.getSuccessMarker().set(workFile(SUCCESS_MARKER));
        task.getJavaLauncher().set(project.provider(() -> pass.scenarios().getJavaLauncher().get()));
        task.getArgumentProvidersOfAPass().set(project.provider(() -> LockTask.argumentProvidersOf(pass.scenarios())));
    }

    private void run(RunTask task) {
        task.setGroup(AcceptancePlugin.GROUP);
        task.setDescription("Runs the scenarios that its options select, and leaves the evidence alone.");
        task.dependsOn(START, PREPARE, SCENARIOS);
        pass.share(task, task.getAttempts());
        task.getCommand().addAll("trial", "judge");
        pass.reportOnScenarios(task);
        task.getCommand().addAll(flag("--dir", work));
        task.getSuccessMarker().set(workFile(SUCCESS_MARKER));
    }

    private Provider<RegularFile> workFile(String name) {
        return work.map(dir -> dir.file(name));
    }
}
