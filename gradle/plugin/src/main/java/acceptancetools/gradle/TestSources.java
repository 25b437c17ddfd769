package acceptancetools.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.gradle.api.provider.SetProperty;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/**
 * What the text of a source set shows it to hold. This is asked before anything is compiled, and where there may be no
 * binary. As a value source, it spoils the configuration cache only when its answer changes.
 */
abstract class TestSources implements ValueSource<Set<TestSources.Content>, TestSources.Parameters> {
    enum Content {
        STEPS,
        TESTS,
        /** Code that uses the driver. */
        DRIVER,
        /** Something through which a {@code Test} task gets to the driver: a suite, or a test that uses it. */
        LAUNCHER,
    }

    interface Parameters extends ValueSourceParameters {
        SetProperty<File> getDirs();
    }

    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|groovy|scala)|junit-platform\\.properties");
    private static final Pattern STARTS_CUCUMBER = Pattern.compile("org\\.junit\\.platform\\.(suite|launcher)"
            + "|io\\.cucumber\\.(junit|testng|core\\.cli)|(?m)^[^#!\\w]*cucumber\\.features");
    private static final Pattern TEST = Pattern.compile(
            "@([\\w.]+\\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|RunWith|ArchTest)\\b"
            + "|spock\\.lang|io\\.kotest\\.core|org\\.scalatest|net\\.jqwik|junit\\.framework\\.TestCase");
    private static final Pattern NAME_OF_A_TEST = Pattern.compile(".*(Tests?|Spec|IT)\\.\\w+");

    @Inject
    public TestSources() {}

    @Override
    public Set<Content> obtain() {
        Set<Content> found = new HashSet<>();
        for (File dir : getParameters().getDirs().get()) {
            try (Stream<Path> tree = Files.walk(dir.toPath(), FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : tree.filter(TestSources::isSource).toList()) {
                    // What is looked for is ASCII, and this charset rejects no byte.
                    found.addAll(of(file.getFileName().toString(), Files.readString(file, StandardCharsets.ISO_8859_1)));
                }
            } catch (IOException | UncheckedIOException unreadable) {
                if (dir.exists()) { // It may hold anything, and the compiler is the one to complain.
                    found.addAll(Set.of(Content.TESTS, Content.LAUNCHER));
                }
            }
        }
        return found;
    }

    private static boolean isSource(Path file) {
        return SOURCE.matcher(file.getFileName().toString()).matches() && Files.isRegularFile(file);
    }

    static Set<Content> of(String name, String text) {
        Set<Content> found = new HashSet<>();
        boolean startsCucumber = (text.contains("cucumber") || text.contains("junit.platform"))
                && STARTS_CUCUMBER.matcher(text).find();
        boolean isGlue = text.contains("io.cucumber.");
        boolean isTest = startsCucumber || !isGlue && NAME_OF_A_TEST.matcher(name).matches() || TEST.matcher(text).find();
        boolean usesDriver = text.contains("acceptancetools.driver");
        if (isGlue) {
            found.add(Content.STEPS);
        }
        if (isTest) {
            found.add(Content.TESTS);
        }
        if (usesDriver) {
            found.add(Content.DRIVER);
        }
        if (startsCucumber || isTest && usesDriver) {
            found.add(Content.LAUNCHER);
        }
        return found;
    }
}
