package acceptancetools.gradle;

import static acceptancetools.gradle.Options.flag;

import java.util.List;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.Directory;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Delete;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.compile.AbstractCompile;
import org.gradle.api.tasks.testing.logging.TestExceptionFormat;
import org.gradle.jvm.toolchain.JavaLauncher;

/** The tasks that write evidence, in the order in which they run. */
final class PassTasks {
    private static final String START = "acceptanceStart";
    private static final String SWEEP_START = "acceptanceSweepStart";
    private static final String PREPARE = "acceptancePrepare";
    private static final String PROVISION = "acceptanceProvision";
    private static final String SCENARIOS = "acceptanceScenarios";
    private static final String EVIDENCE = "acceptanceEvidence";

    private final Project project;
    private final TaskContainer tasks;
    private final Options options;
    /** What the tasks hand to each other. It lies outside the evidence. */
    private final Provider<Directory> work;

    PassTasks(Project project, Options options) {
        this.project = project;
        this.tasks = project.getTasks();
        this.options = options;
        this.work = project.getLayout().getBuildDirectory().dir("tmp/acceptance/" + options.selectionName());
    }

    void register() {
        Task start = tasks.register(START, ToolTask.class, this::start).get();
        Task sweepStart = tasks.register(SWEEP_START, ToolTask.class, this::startSweep).get();
        tasks.register(PREPARE, ToolTask.class, this::prepare);
        tasks.register(PROVISION, ToolTask.class, this::provision);
        tasks.register(SCENARIOS, ScenariosTask.class, this::scenarios);
        tasks.register(EVIDENCE, EvidenceTask.class, this::evidence);
        tasks.register("acceptanceSweep", SweepTask.class, this::sweep);
        tasks.register("acceptance", task -> {
            task.setGroup(AcceptancePlugin.GROUP);
            task.setDescription("Runs a pass (-Ppass=gating by default) and writes its evidence.");
            task.dependsOn(SCENARIOS);
        });
        runFirst(List.of(start, sweepStart));
    }

    /** Gradle skips a finalizer when an earlier task fails, so the last run's green must go before any can. */
    private void runFirst(List<Task> starts) {
        tasks.withType(AbstractCompile.class).configureEach(task -> task.mustRunAfter(starts));
        project.getRootProject().allprojects(any -> any.getTasks().configureEach(task -> {
            if (!starts.contains(task) && !(task instanceof Delete)) {
                task.shouldRunAfter(starts);
            }
        }));
    }

    /** Needs nothing, not even the CLI, which a later task may fail to build. */
    private void start(ToolTask task) {
        task.setDescription("Records the pass as incomplete.");
        task.mustRunAfter(tasks.named("clean"));
        task.getCommand().addAll("prepare", "--pending");
        task.getCommand().addAll(selection());
        task.getDocument().set(workFile("started.json"));
        task.doFirst(new Remove(workFile("succeeded")));
    }

    private void prepare(ToolTask task) {
        task.setDescription("Writes the pass's plan and metadata.");
        task.dependsOn(START, wheelFile());
        task.getCommand().add("prepare");
        task.getCommand().addAll(selection());
        nameTheCli(task);
        task.getCommand().addAll(flag("--shard", options.property("shard")));
        task.getCommand().addAll(flag("--durations", options.durations()));
        Provider<JavaLauncher> java = scenarios().getJavaLauncher();
        task.getCommand().addAll(flag("--java-version", java.map(it -> it.getMetadata().getJavaRuntimeVersion())));
        task.getDocument().set(workFile("prepared.json"));
    }

    private void provision(ToolTask task) {
        task.setDescription("Installs the wheel in a throwaway venv.");
        task.dependsOn(wheelFile());
        task.mustRunAfter(PREPARE);
        task.getCommand().add("provision");
        task.getCommand().addAll(flag("--wheel", options.wheel()));
        task.getCommand().addAll(flag("--into", project.getLayout().getBuildDirectory().dir("acceptance-venv")));
        task.getCommand().addAll(flag("--requirements", options.requirements()));
        task.getCommand().addAll(flag("--python", options.python()));
        task.getDocument().set(workFile("provisioned.json"));
    }

    private void scenarios(ScenariosTask task) {
        task.setDescription("Runs the pass's scenarios.");
        task.dependsOn(PREPARE);
        use(task, task.getCli());
        task.finalizedBy(EVIDENCE);

        SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
        Provider<SourceSet> glue = options.sourceSet().map(sourceSets::getByName);
        task.setTestClassesDirs(project.files(glue.map(set -> set.getOutput().getClassesDirs())));
        task.setClasspath(project.files(glue.map(SourceSet::getRuntimeClasspath)));
        // A @Suite class would run every scenario a second time.
        task.useJUnitPlatform(platform -> platform.includeEngines("cucumber"));
        task.setIgnoreFailures(true);
        task.getBinaryResultsDirectory().set(work.map(dir -> dir.dir("binary-results")));
        // Gradle's own reports list filtered scenarios as skipped; the pass's folder has Cucumber's.
        task.getReports().getHtml().getRequired().set(false);
        task.getReports().getJunitXml().getRequired().set(false);
        task.getTestLogging().events("passed", "failed", "standardError");
        task.getTestLogging().setExceptionFormat(TestExceptionFormat.FULL);
        task.systemProperty("acceptance.keepSandbox", options.keepSandbox());

        AcceptancePlugin.pin(project, options, task.getBinary());
        task.getDirectory().set(options.workingDir());
        task.getPrepared().set(workFile("prepared.json"));
        task.getSuccessMarker().set(workFile("succeeded"));
        task.getParallel().set(options.parallel());
        task.getKeptCheckpoints().set(options.checkpoints());
    }

    private void evidence(EvidenceTask task) {
        task.setDescription("Reads the results and completes evidence.json.");
        task.getCommand().add("evidence");
        task.getCommand().addAll(selection());
        task.getSuccessMarker().set(workFile("succeeded"));
    }

    private void startSweep(ToolTask task) {
        task.setDescription("Records the sweep as incomplete.");
        task.mustRunAfter(tasks.named("clean"));
        task.getCommand().addAll("regression", "sweep", "--pending");
        task.getCommand().addAll(flag("--kind", options.property("kind")));
    }

    private void sweep(SweepTask task) {
        task.dependsOn(SWEEP_START);
        task.setGroup(AcceptancePlugin.GROUP);
        task.setDescription("Runs the nightly standing checks, or those of -Pkind, into the evidence.");
        task.getCommand().addAll("regression", "sweep");
        task.getCommand().addAll(flag("--kind", options.property("kind")));
        nameTheCli(task);
        use(task, task.getCli());
    }

    private void nameTheCli(ToolTask task) {
        task.getCommand().addAll(flag("--wheel", options.wheel()));
        task.getCommand().addAll(flag("--cli-version", options.cliVersion()));
    }

    /** Has the task wait for the CLI to be built or installed, and tells it where to look. */
    private void use(Task task, CliUnderTest cli) {
        // The build script may name a wheel later, so that is only asked inside providers.
        task.dependsOn(project.provider(() -> hasWheel() ? PROVISION : options.cli()));
        cli.getProvisioned().set(project.provider(() -> hasWheel() ? workFile("provisioned.json").get() : null));
        cli.getGiven().from(options.cli());
    }

    private boolean hasWheel() {
        return options.wheel().isPresent();
    }

    private ScenariosTask scenarios() {
        return tasks.named(SCENARIOS, ScenariosTask.class).get();
    }

    private Provider<List<String>> selection() {
        Provider<Object> filter = project.provider(() -> scenarios().getSystemProperties().get(Options.TAG_FILTER));
        return options.selection(filter.map(Object::toString));
    }

    /** The wheel, if there is one, with the task that builds it. */
    private Provider<Object> wheelFile() {
        return project.provider(() -> hasWheel() ? project.files(options.wheel()) : project.files());
    }

    private Provider<RegularFile> workFile(String name) {
        return work.map(dir -> dir.file(name));
    }

    /** Removes a file. It is a class because the configuration cache cannot restore a Java record. */
    private static final class Remove implements Action<Task> {
        private final Provider<RegularFile> file;

        Remove(Provider<RegularFile> file) {
            this.file = file;
        }

        @Override
        public void execute(Task task) {
            if (!file.get().getAsFile().delete() && file.get().getAsFile().exists()) {
                throw new IllegalStateException("cannot remove " + file.get());
            }
        }
    }
}
