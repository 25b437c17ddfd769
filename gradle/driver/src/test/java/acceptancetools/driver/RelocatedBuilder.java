package acceptancetools.driver;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.function.Consumer;

/** A builder whose class says that it came from a given jar or folder, so that a test can change "its code". */
public final class RelocatedBuilder implements Consumer<Driver> {
    private final Consumer<Driver> steps;

    /** It is public because each copy of this class has a class loader of its own. */
    public RelocatedBuilder(Consumer<Driver> steps) {
        this.steps = steps;
    }

    @Override
    public void accept(Driver driver) {
        steps.accept(driver);
    }

    /** Returns a builder that takes the given steps, and whose code source is {@code jarOrFolder}. */
    @SuppressWarnings("unchecked")
    static Consumer<Driver> from(Path jarOrFolder, Consumer<Driver> steps) throws Exception {
        Class<?> copy = new Loader().defineCopy(jarOrFolder);
        return (Consumer<Driver>) copy.getConstructor(Consumer.class).newInstance(steps);
    }

    private static final class Loader extends SecureClassLoader {
        Loader() {
            super(RelocatedBuilder.class.getClassLoader());
        }

        Class<?> defineCopy(Path jarOrFolder) throws IOException {
            CodeSource source = new CodeSource(jarOrFolder.toUri().toURL(), (CodeSigner[]) null);
            try (InputStream classFile = RelocatedBuilder.class.getResourceAsStream("RelocatedBuilder.class")) {
                byte[] bytes = classFile.readAllBytes();
                return defineClass(RelocatedBuilder.class.getName(), bytes, 0, bytes.length, source);
            }
        }
    }
}
