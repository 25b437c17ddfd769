import static java.nio.charset.StandardCharsets.UTF_8;

import io.cucumber.core.cli.Main;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Compiles and runs several suites in one JVM, each with a class loader of its own. Given a folder that holds "steps"
 * and "features", and a glue package, it answers with a JSON object: Cucumber's exit "status", its "output" in Base64,
 * and its "messages".
 */
public class RunSuites {
    public static void main(String[] args) throws IOException {
        HexFormat hex = HexFormat.of();
        PrintStream answers = System.out;
        PrintStream errors = System.err;
        for (String line : new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().toList()) {
            String[] fields = line.split(",");
            Path suite = Path.of(new String(hex.parseHex(fields[0]), UTF_8));
            String glue = new String(hex.parseHex(fields[1]), UTF_8);
            String answer;
            try {
                answer = run(suite, compile(suite), glue);
            } finally {
                System.setErr(errors);
            }
            answers.println(hex.formatHex(answer.getBytes(UTF_8)) + ",");
        }
    }

    /** Returns the folder of the classes. */
    private static Path compile(Path suite) throws IOException {
        Path classes = Files.createDirectories(suite.resolve("classes"));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8"));
        arguments.addAll(List.of("-d", classes.toString()));
        try (Stream<Path> files = Files.walk(suite.resolve("steps"))) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new IOException("the steps of " + suite + " do not compile");
        }
        return classes;
    }

    private static String run(Path suite, Path classes, String glue) throws IOException {
        Path messages = suite.resolve("messages.ndjson");
        String[] arguments = {
            "--no-summary", "--plugin", "message:" + messages, "--glue", glue, suite.resolve("features").toString(),
        };
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        System.setErr(System.out);
        int status;
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Thread.currentThread().setContextClassLoader(loader);
            status = Main.run(arguments, loader);
        } catch (RuntimeException crash) {
            // This is how Cucumber's own command line would end.
            crash.printStackTrace();
            status = 1;
        }
        return "{\"status\":" + status
                + ",\"output\":\"" + Base64.getEncoder().encodeToString(output.toByteArray()) + "\""
                + ",\"messages\":[" + String.join(",", Files.readAllLines(messages)) + "]}";
    }
}
