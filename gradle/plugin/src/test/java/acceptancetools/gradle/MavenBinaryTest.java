package acceptancetools.gradle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.gradle.api.Project;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A binary from a repository of the build's, which asks for a password. */
class MavenBinaryTest {
    private static final String LOCATION = "maven:tools:binary:1.0:any@exe";
    private static final String CONTENT = "published";
    private static final String PASSWORD = "open sesame";
    private static final Map<String, String> REPOSITORY = Map.of(
            "/tools/binary/1.0/binary-1.0-any.exe", CONTENT,
            "/tools/binary/1.0/binary-1.0.pom", """
                    <project>
                      <modelVersion>4.0.0</modelVersion>
                      <groupId>tools</groupId><artifactId>binary</artifactId><version>1.0</version>
                      <packaging>pom</packaging>
                    </project>
                    """);

    @TempDir
    Path dir;

    private HttpServer server;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            String file = REPOSITORY.get(exchange.getRequestURI().getPath());
            if (file == null) {
                exchange.sendResponseHeaders(404, -1);
            } else if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(200, -1);
            } else {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(file.getBytes(StandardCharsets.UTF_8));
            }
            exchange.close();
        }).setAuthenticator(new BasicAuthenticator("team") {
            @Override
            public boolean checkCredentials(String user, String password) {
                return password.equals(PASSWORD);
            }
        });
        server.start();
    }

    @AfterEach
    void stopServing() {
        server.stop(0);
    }

    private PinnedBinary binary(String password) {
        Project project = Builds.project(dir, Map.of());
        project.getRepositories().maven(repository -> {
            repository.setUrl("http://127.0.0.1:" + server.getAddress().getPort());
            repository.setAllowInsecureProtocol(true);
            repository.getCredentials().setUsername("ann");
            repository.getCredentials().setPassword(password);
        });
        return Builds.task(project, "acceptanceCheck").getBinary();
    }

    @Test
    void itComesWithTheBuildsCredentialsAndThenStaysInTheCache() throws IOException {
        Builds.pin(dir, LOCATION, CONTENT);
        Builds.assertRefused(binary("wrong")::verified, LOCATION, "cannot be had from the build's repositories", "401");

        Path binary = binary(PASSWORD).verified().toPath();
        assertEquals(CONTENT, Files.readString(binary));
        assertTrue(Files.isExecutable(binary));

        Project withoutRepositories = Builds.project(dir, Map.of());
        assertEquals(binary, Builds.task(withoutRepositories, "acceptanceCheck").getBinary().verified().toPath());
    }

    @Test
    void oneThatDiffersFromItsPinIsRefused() throws IOException {
        Builds.pin(dir, LOCATION, "another");
        Builds.assertRefused(binary(PASSWORD)::verified, "Refusing to run " + LOCATION);
    }

    @Test
    void aBadLocationNamesTheCause() throws IOException {
        Builds.pin(dir, "maven:tools:binary:1.0", "absent");
        Builds.assertRefused(binary(PASSWORD)::verified, "maven:GROUP:NAME:VERSION:CLASSIFIER@exe");
        Builds.pin(dir, "maven:tools:binary:2.0:any@exe", "absent");
        Builds.assertRefused(binary(PASSWORD)::verified, "Could not find tools:binary:2.0");
    }
}
