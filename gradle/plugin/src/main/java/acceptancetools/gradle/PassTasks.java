package acceptancetools.gradle;

import static acceptancetools.gradle.Options.flag;

import java.util.List;
import java.util.function.Consumer;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Delete;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskCollection;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.compile.AbstractCompile;
import org.gradle.api.tasks.testing.Test;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;

/** The tasks that write evidence, in the order in which they run, and the one that loads the glue as they do. */
final class PassTasks {
    private static final String START = "acceptanceStart";
    private static final String SWEEP_START = "acceptanceSweepStart";
    private static final String SMOKE_START = "acceptanceSmokeStart";
    private static final String PREPARE = "acceptancePrepare";
    private static final String PROVISION = "acceptanceProvision";
    static final String SCENARIOS = "acceptanceScenarios";
    static final String EVIDENCE = "acceptanceEvidence";
    static final String SWEEP = "acceptanceSweep";
    static final String SMOKE = "acceptanceSmoke";
    static final String LOCK = "acceptanceLock";

    static final String WITNESS = "witness.jar";
    private static final String STAND_IN = "stand-in";

    static final List<String> STARTS = List.of(START, SWEEP_START, SMOKE_START, RunTasks.START);

    private final Project project;
    private final TaskContainer tasks;
    private final Options options;
    private final Wiring wiring;
    /** What the tasks hand to each other. It lies outside the evidence. */
    private final Provider<Directory> work;
    private final Provider<Attempts> attempts;
    private boolean tookTheirSettings;

    PassTasks(Project project, Options options, Wiring wiring) {
        this.project = project;
        this.tasks = project.getTasks();
        this.options = options;
        this.wiring = wiring;
        this.work = project.getLayout().getBuildDirectory()
                .dir(project.provider(() -> "tmp/acceptance/" + options.selectionName()));
        this.attempts = Attempts.of(project);
    }

    void register(boolean projectsAreIsolated) {
        tasks.register(START, StartTask.class, this::start);
        tasks.register(SWEEP_START, StartTask.class, this::startSweep);
        tasks.register(SMOKE_START, StartTask.class, this::startSmoke);
        tasks.register(PREPARE, PrepareTask.class, this::prepare);
        tasks.register(PROVISION, ToolTask.class, this::provision);
        tasks.register(SCENARIOS, ScenariosTask.class, this::scenarios);
        tasks.register(EVIDENCE, EvidenceTask.class, this::evidence);
        tasks.register(SWEEP, SweepTask.class, this::sweep);
        tasks.register(SMOKE, SweepTask.class, this::smoke);
        tasks.register(LOCK, LockTask.class, this::lock);
        tasks.register(options.name(), PassTask.class, this::pass);
        runStartsFirst();
        whenScheduled(project, SCENARIOS, ScenariosTask.class, task -> {
            task.useJUnitPlatform(); // The team may have had all its Test tasks use JUnit 4 or TestNG since.
            takeTheirSettings();
            // It comes first, so that the witness is of this release even if the team's own client is older.
            task.setClasspath(project.files(workFile(WITNESS)).plus(task.getClasspath()));
            task.getWillBeJudged().set(isToRun(EVIDENCE));
        });
        if (!projectsAreIsolated) {
            whenScheduled(project, PREPARE, PrepareTask.class, task -> refuseExcludedBuilders(task, task.getClassPath()));
            whenScheduled(project, RunTasks.PREPARE, PrepareTask.class, task -> refuseExcludedBuilders(task, task.getClassPath()));
            whenScheduled(project, SWEEP, SweepTask.class, task -> refuseExcludedBuilders(task, project.files()));
            whenScheduled(project, SMOKE, SweepTask.class, task -> refuseExcludedBuilders(task, project.files()));
        }
        whenScheduled(project, LOCK, LockTask.class, task -> {
            takeTheirSettings();
            task.imitate(scenarios());
        });
    }

    private void refuseExcludedBuilders(ToolTask task, FileCollection classPath) {
        ExcludedBuilders.refusal(project, cliFiles(), classPath).ifPresent(task.getRefusal()::set);
    }

    private FileCollection cliFiles() {
        return options.wheel().isPresent() ? options.wheelFile() : options.cli();
    }

    private boolean isToRun(String name) {
        return project.getGradle().getTaskGraph().hasTask(project.absoluteProjectPath(name))
                && tasks.getByName(name).getEnabled();
    }

    private void pass(PassTask task) {
        task.setGroup(AcceptancePlugin.GROUP);
        task.setDescription("Runs a pass (-Ppass=gating by default) and writes its evidence.");
        task.dependsOn(START, SCENARIOS);
        task.mustRunAfter(EVIDENCE); // Gradle would drop a finalizer that this depended on, once the scenarios had failed.
        share(task, task.getAttempts());
    }

    void share(Task task, Property<Attempts> property) {
        task.usesService(attempts);
        property.set(attempts);
    }

    void takeTheirSettings() {
        if (!tookTheirSettings) {
            tookTheirSettings = true;
            options.settingsFrom().ifPresent(name -> TestSettings.copy(theirTask(name), scenarios()));
        }
    }

    private Test theirTask(String name) {
        TaskCollection<Test> tests = tasks.withType(Test.class);
        if (name.equals(SCENARIOS) || !tests.getNames().contains(name)) {
            throw new InvalidUserDataException("settingsFrom must name one of the project's own Test tasks, but is \""
                    + name + "\". Its Test tasks are " + tests.getNames());
        }
        return tests.getByName(name);
    }

    /** Calls {@code action} after all other configuration, if the project's task of that name is to run. */
    static <T extends Task> void whenScheduled(Project project, String name, Class<T> type, Consumer<T> action) {
        project.getGradle().getTaskGraph().whenReady(graph -> {
            if (graph.hasTask(project.absoluteProjectPath(name))) {
                action.accept(project.getTasks().named(name, type).get());
            }
        });
    }

    /** Gradle skips a finalizer when an earlier task fails, so the last run's green must go before any can. */
    private void runStartsFirst() {
        tasks.withType(AbstractCompile.class).configureEach(task -> task.mustRunAfter(STARTS));
        tasks.configureEach(task -> {
            if (!(task instanceof StartTask) && !(task instanceof Delete)) {
                task.shouldRunAfter(STARTS);
            }
        });
    }

    private void start(StartTask task) {
        task.setDescription("Records the pass as incomplete.");
        begin(task, "prepare");
        refuseIgnoredFilters(task);
        task.getCommand().addAll(options.selection());
        task.getDocument().set(workFile("started.json"));
        task.getLeftovers().from(workFile("prepared.json"), workFile("succeeded"));
        task.getJavaVersion().set(project.provider(() -> java().getLanguageVersion().asInt()));
    }

    /** Has the task take away the last run's green with this command: from its results, and from the report. */
    void begin(StartTask task, String... command) {
        task.mustRunAfter(tasks.named("clean"));
        task.getCommand().addAll(command);
        task.getCommand().add("--pending");
        task.getCommand().addAll(reportFlag());
        share(task, task.getAttempts());
    }

    void refuseIgnoredFilters(StartTask task) {
        CommandLine typed = new CommandLine(project, options);
        task.getRefusal().set(project.provider(() -> typed.refusal().or(() -> IgnoredFilters.refusal(project)).orElse(null)));
    }

    private Provider<List<String>> reportFlag() {
        return flag("--report", project.getLayout().getBuildDirectory().file("reports/acceptance/index.html"));
    }

    /** Has a task that gives a verdict write the report, and say how to run each failure again. */
    void reportOnScenarios(ToolTask task) {
        task.getCommand().addAll(reportFlag());
        task.getCommand().addAll(project.provider(() -> RerunLine.flags(project, options)));
    }

    private void prepare(PrepareTask task) {
        task.setDescription("Writes the pass's plan and metadata.");
        inspectTheGlue(task, work);
        task.dependsOn(START);
        task.mustRunAfter(LOCK);
        task.getCommand().addAll("prepare", "--begun", "--witness");
        task.getCommand().addAll(options.selection());
        task.getCommand().addAll(options.agentsFlag());
        nameTheCli(task, task.getCli());
        task.getCommand().addAll(flag("--shard", options.property("shard")));
        task.getCommand().addAll(flag("--durations", options.durations()));
        task.getCommand().addAll(flag("--java-version", project.provider(() -> java().getJavaRuntimeVersion())));
        task.getCommand().addAll(project.provider(this::cucumberProperties));
    }

    /** Has the task wait for the step definitions, and leave its plan and the client in {@code dir}. */
    void inspectTheGlue(PrepareTask task, Provider<Directory> dir) {
        task.getWitness().set(dir.map(in -> in.file(WITNESS)));
        task.getStandIn().set(dir.map(in -> in.dir(STAND_IN)));
        task.getClassPath().from(task.getWitness(), options.files(() -> scenarios().getClasspath()));
        task.getClassesDirs().from(options.files(() -> scenarios().getTestClassesDirs()));
        task.getSourceSet().set(project.provider(options::sourceSet));
        task.dependsOn(task.getClassPath(), task.getClassesDirs());
        task.getDocument().set(dir.map(in -> in.file("prepared.json")));
    }

    /** A build that forwards a property which nobody gave sets it to null. */
    List<String> cucumberProperties() {
        return scenarios().getSystemProperties().entrySet().stream()
                .filter(property -> property.getKey().startsWith("cucumber.") && property.getValue() != null)
                .map(property -> "--property=" + property.getKey() + "=" + property.getValue())
                .toList();
    }

    private void provision(ToolTask task) {
        task.setDescription("Installs the wheel in a throwaway venv.");
        task.mustRunAfter(PREPARE, OwnTests.SETUP);
        wiring.provision(task);
        task.getDocument().set(workFile("provisioned.json"));
    }

    private void scenarios(ScenariosTask task) {
        task.setDescription("Runs the pass's scenarios.");
        task.dependsOn(START, PREPARE);
        task.mustRunAfter(OwnTests.SETUP);
        task.dependsOn(theCli());
        task.finalizedBy(EVIDENCE);
        runAsPrepared(task, work);
        task.getSuccessMarker().set(workFile("succeeded"));
    }

    /** Has the task run the glue by the plan that {@link #inspectTheGlue} has left in {@code dir}. */
    void runAsPrepared(ScenariosTask task, Provider<Directory> dir) {
        wiring.cli(task.getCli(), workFile("provisioned.json"));
        task.getInheritedVariables().set(InheritedVariables.now());
        task.getStandIn().from(dir.map(in -> in.dir(STAND_IN)));
        task.setTestClassesDirs(options.files(() -> glue().getOutput().getClassesDirs()));
        task.setClasspath(options.files(() -> glue().getRuntimeClasspath()));
        task.useJUnitPlatform();
        task.getBinaryResultsDirectory().set(dir.map(in -> in.dir("binary-results")));
        // The pass's folder has Cucumber's reports, and the binary writes the page.
        task.getReports().getHtml().getRequired().set(false);
        task.getReports().getJunitXml().getRequired().set(false);

        wiring.binary(task.getBinary());
        task.getDirectory().set(options.workingDir());
        task.getConfig().set(options.config());
        task.getPrepared().set(dir.map(in -> in.file("prepared.json")));
        share(task, task.getAttempts());
        task.getSetupFile().set(wiring.setupFile());
        task.getKeepSandbox().set(options.keepSandbox());
        task.getParallel().set(options.parallel());
        task.getKeptCheckpoints().set(options.checkpoints());
    }

    private SourceSet glue() {
        SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
        SourceSet glue = sourceSets.findByName(options.sourceSet());
        if (glue == null) {
            throw new InvalidUserDataException("The step definitions are said to be in the source set \""
                    + options.sourceSet() + "\", but the project has only " + sourceSets.getNames());
        }
        return glue;
    }

    private void evidence(EvidenceTask task) {
        task.setDescription("Reads the results and completes evidence.json.");
        task.getCommand().add("evidence");
        task.getCommand().addAll(options.selection());
        reportOnScenarios(task);
        task.mustRunAfter(START, PREPARE);
        share(task, task.getAttempts());
        task.getSuccessMarker().set(workFile("succeeded"));
    }

    private void lock(LockTask task) {
        task.setGroup(AcceptancePlugin.GROUP);
        task.setDescription("Writes steps.lock.json, with the step definitions that no source shows.");
        task.getClassPath().from(options.files(() -> scenarios().getClasspath()));
        task.dependsOn(task.getClassPath());
        task.getJavaLauncher().set(project.provider(() -> scenarios().getJavaLauncher().get()));
        task.getJvmArgumentProviders().set(project.provider(() -> LockTask.argumentProvidersOf(scenarios())));
        task.getCommand().addAll("lock", "--launcher=engine");
        task.getCommand().addAll(project.provider(this::cucumberProperties));
    }

    private void startSweep(StartTask task) {
        task.setDescription("Records the sweep as incomplete.");
        begin(task, "regression", "sweep");
        task.getCommand().addAll(flag("--kind", options.property("kind")));
    }

    private void sweep(SweepTask task) {
        task.dependsOn(SWEEP_START);
        task.setGroup(AcceptancePlugin.GROUP);
        task.setDescription("Runs the nightly standing checks, or those of -Pkind, into the evidence.");
        task.getCommand().addAll("regression", "sweep", "--begun");
        task.getCommand().addAll(reportFlag());
        task.getCommand().addAll(flag("--kind", options.property("kind")));
        task.getCommand().addAll(options.agentsFlag());
        nameTheCli(task, task.getCli());
        task.dependsOn(project.provider(() -> options.wheel().isPresent() ? PROVISION : List.of()));
    }

    private void startSmoke(StartTask task) {
        task.setDescription("Records the agents' smoke tests as incomplete.");
        begin(task, "smoke");
    }

    private void smoke(SweepTask task) {
        task.dependsOn(SMOKE_START);
        task.setGroup(AcceptancePlugin.GROUP);
        task.setDescription("Asks each agent to create a file, and records that in the evidence.");
        task.getCommand().addAll("smoke", "--begun");
        task.getCommand().addAll(reportFlag());
        task.getCommand().addAll(options.agentsFlag());
        nameTheCli(task, task.getCli());
        task.dependsOn(project.provider(() -> options.wheel().isPresent() ? PROVISION : List.of()));
    }

    /** Has the task wait for the CLI to be built, since the binary takes the digest of its content. */
    private void nameTheCli(ToolTask task, CliUnderTest cli) {
        task.dependsOn(project.provider(this::cliFiles));
        wiring.cli(cli, workFile("provisioned.json"));
        task.getCommand().addAll(flag("--wheel", options.wheel()));
        task.getCommand().addAll(flag("--venv", project.provider(() -> options.wheel().isPresent() ? wiring.venv().get() : null)));
        task.getCommand().addAll(flag("--cli-version", options.cliVersion()));
    }

    /** Has the task wait for the CLI to be built or installed, and tells it where to look. */
    void use(Task task, CliUnderTest cli) {
        task.dependsOn(theCli());
        wiring.cli(cli, workFile("provisioned.json"));
    }

    private Provider<Object> theCli() {
        return project.provider(() -> options.wheel().isPresent() ? PROVISION : options.cli());
    }

    ScenariosTask scenarios() {
        return tasks.named(SCENARIOS, ScenariosTask.class).get();
    }

    JavaInstallationMetadata java() {
        return scenarios().getJavaLauncher().get().getMetadata();
    }

    private Provider<RegularFile> workFile(String name) {
        return work.map(dir -> dir.file(name));
    }
}
