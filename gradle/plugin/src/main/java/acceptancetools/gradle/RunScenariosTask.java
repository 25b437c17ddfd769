package acceptancetools.gradle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.gradle.api.GradleException;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;

/** Runs the scenarios of a trial, in a JVM like that of a pass. */
@UntrackedTask(because = "Scenarios test a program that Gradle does not see, so they are never up to date")
public abstract class RunScenariosTask extends ScenariosTask {
    /** Those of the pass's task. Their inputs make this one wait for the tasks that build them. */
    @Nested
    protected abstract ListProperty<CommandLineArgumentProvider> getArgumentProvidersOfAPass();

    /** Takes the settings of the pass's JVM, once they are final. They include what is set on all Test tasks. */
    void imitate(Test ofAPass) {
        setSystemProperties(new HashMap<>(ofAPass.getSystemProperties()));
        setEnvironment(new HashMap<>(ofAPass.getEnvironment()));
        // The JVM is too short-lived to repay the optimising compiler. The team's own arguments follow, and so win.
        List<String> arguments = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
        arguments.addAll(TestSettings.jvmArgsOf(ofAPass));
        setJvmArgs(arguments);
        setMinHeapSize(ofAPass.getMinHeapSize());
        setMaxHeapSize(ofAPass.getMaxHeapSize());
        setEnableAssertions(ofAPass.getEnableAssertions());
        setDefaultCharacterEncoding(ofAPass.getDefaultCharacterEncoding());
    }

    @Override
    @TaskAction
    public void executeTests() {
        getJvmArgumentProviders().clear();
        getJvmArgumentProviders().addAll(getArgumentProvidersOfAPass().get());
        try {
            super.executeTests();
        } catch (GradleException crash) { // The verdict fails for lack of the success marker, and shows the earlier rounds.
            getLogger().error("The scenarios did not run to their end:");
            for (Throwable cause = crash; cause != null; cause = cause.getCause()) {
                getLogger().error("    {}", Progress.oneLine(String.valueOf(cause.getMessage()).replace('\n', ' ')));
            }
        }
    }
}
