package acceptancetools.gradle;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gradle.api.GradleException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Exec;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.process.ExecSpec;

/** Runs one command of the pinned binary. A build can register its own, for any command. */
@UntrackedTask(because = "The binary decides what is stale")
public abstract class ToolTask extends Exec {
    /** The command and its flags. Gradle's own {@code args} follow them. */
    @Internal
    public abstract ListProperty<String> getCommand();

    /** Where the command's JSON document goes; without it, the command prints text. */
    @Internal
    public abstract RegularFileProperty getDocument();

    @Internal
    protected abstract Property<File> getConfig();

    @Internal
    protected abstract Property<File> getDirectory();

    @Nested
    protected abstract PinnedBinary getBinary();

    /** Why the binary must not be called at all, such as a misspelt property. */
    @Internal
    protected abstract Property<String> getRefusal();

    /** Flags that depend on what earlier tasks did, and so cannot be known while the build is configured. */
    List<String> lateFlags() {
        return List.of();
    }

    @Override
    @TaskAction
    protected void exec() {
        if (getRefusal().isPresent()) {
            throw new GradleException(getRefusal().get());
        }
        perform();
    }

    /** Does the task's work, which a subclass may add to. */
    void perform() {
        List<String> command = getCommand().get();
        List<String> own = getArgs();
        ExecSpec spec = this; // Exec's own setters have return types that Gradle 8.9 lacks.
        spec.setExecutable(getBinary().verified());
        spec.setWorkingDir(getDirectory().get());
        spec.setArgs(Options.flag("--config", getConfig()).get());
        spec.args(command).args(lateFlags()).args(own);

        ByteArrayOutputStream document = new ByteArrayOutputStream();
        if (getDocument().isPresent()) {
            spec.args("--format=json").setStandardOutput(document);
        }
        Echo errors = new Echo();
        spec.setErrorOutput(errors).setIgnoreExitValue(true);
        super.exec();

        int status = getExecutionResult().get().getExitValue();
        if (status != 0) {
            String said = errors.toString(StandardCharsets.UTF_8);
            int failure = said.lastIndexOf("acceptance-tools: ");
            throw new GradleException(failure >= 0 ? said.substring(failure).strip()
                    : "acceptance-tools " + command.get(0) + " exited " + status + "; its output is above");
        }
        if (getDocument().isPresent()) {
            write(getDocument().get().getAsFile().toPath(), document.toByteArray());
        }
    }

    static void write(Path file, byte[] content) {
        try {
            Files.createDirectories(file.getParent());
            Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Shows progress as it comes, and keeps it for the failure's message. */
    private static final class Echo extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            System.err.write(bytes, offset, length);
        }
    }
}
