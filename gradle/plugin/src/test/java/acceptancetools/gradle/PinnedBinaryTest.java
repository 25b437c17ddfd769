package acceptancetools.gradle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No task gets a binary that differs from its pin. */
class PinnedBinaryTest {
    private static final String PINNED = "pinned";
    private static final String PINNED_SHA256 = "3fab5c181bd28a09b64397df76ae2bfaf1eac182979b5fdb7a342858004f36af";
    private static final String TAMPERED = "tampered";
    private static final String TAMPERED_SHA256 = "d121be3103007b41edf96f8262925f8c7d61894afe9a041843b631f69445bc57";

    private final AtomicInteger downloads = new AtomicInteger();
    private Path dir;
    private Path published;
    private HttpServer server;

    @BeforeEach
    void publish(@TempDir Path temporary) throws IOException {
        dir = temporary.toRealPath();
        published = Files.writeString(dir.resolve("binary"), PINNED);
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/binary", exchange -> {
            downloads.incrementAndGet();
            exchange.sendResponseHeaders(200, Files.size(published));
            try (OutputStream body = exchange.getResponseBody()) {
                Files.copy(published, body);
            }
        });
        server.start();
    }

    @AfterEach
    void stopServing() {
        server.stop(0);
    }

    private String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/binary";
    }

    private static String pins(String location, String sha256) {
        return """
                {"binary": {"platforms": {
                  "%s": {"location": "%s", "sha256": "%s"}
                }}}
                """.formatted(Pin.platform(), location, sha256);
    }

    private void writePins(String text) throws IOException {
        Files.writeString(dir.resolve("pins.json"), text);
    }

    private PinnedBinary binary() {
        return Builds.task(Builds.project(dir, Map.of()), "acceptanceCheck").getBinary();
    }

    private PinnedBinary offlineBinary() {
        Project project = Builds.project(dir, Map.of());
        project.getGradle().getStartParameter().setOffline(true);
        return Builds.task(project, "acceptanceCheck").getBinary();
    }

    private static void assertRefused(PinnedBinary binary, String... causes) {
        Builds.assertRefused(binary::verified, causes);
    }

    @Test
    void pinsAsWindowsSavesThemFindABinaryThatLostItsMode() throws IOException {
        writePins("\uFEFF" + pins("binary", PINNED_SHA256).replace("\n", "\r\n"));
        assertEquals(published.toFile(), binary().verified());
        assertTrue(Files.isExecutable(published));
    }

    @Test
    void everyCallChecksTheFileAgain() throws IOException {
        writePins(pins("binary", PINNED_SHA256));
        PinnedBinary binary = binary();
        binary.verified();
        Files.writeString(published, TAMPERED);
        assertRefused(binary, PINNED_SHA256, TAMPERED_SHA256);
    }

    @Test
    void badPinsNameTheCause() throws IOException {
        assertRefused(binary(), "There is no pins.json");
        writePins("{");
        assertRefused(binary(), "cannot be read as JSON");
        writePins("{}");
        assertRefused(binary(), "has no binary.platforms");
        writePins(pins("binary", "../.."));
        assertRefused(binary(), "not 64 hex digits");
        writePins(pins("absent/binary", PINNED_SHA256));
        assertRefused(binary(), "NoSuchFileException");
    }

    @Test
    void aUrlIsFetchedOnceIntoGradlesCache() throws IOException {
        writePins(pins(url(), PINNED_SHA256));
        assertRefused(offlineBinary(), "offline");

        Path cached = binary().verified().toPath();
        Path gradleHome = Builds.project(dir, Map.of()).getGradle().getGradleUserHomeDir().toPath();
        assertEquals(gradleHome.resolve("caches/acceptance-tools/" + PINNED_SHA256), cached.getParent());
        assertEquals(PINNED, Files.readString(cached));
        assertEquals(cached, binary().verified().toPath());
        assertEquals(cached, offlineBinary().verified().toPath());
        assertEquals(1, downloads.get());
    }

    @Test
    void aDamagedCopyIsFetchedAgain() throws IOException {
        writePins(pins(url(), PINNED_SHA256));
        Files.writeString(binary().verified().toPath(), "damaged");
        assertEquals(PINNED, Files.readString(binary().verified().toPath()));
        assertEquals(2, downloads.get());
    }

    @Test
    void aTamperedDownloadIsRefusedAndNotKept() throws IOException {
        writePins(pins(url(), PINNED_SHA256));
        Files.writeString(published, TAMPERED);
        PinnedBinary binary = binary();
        assertRefused(binary, PINNED_SHA256, TAMPERED_SHA256);
        try (Stream<Path> cache = Files.walk(binary.getCache().get().toPath())) {
            assertEquals(List.of(), cache.filter(Files::isRegularFile).toList());
        }
    }
}
