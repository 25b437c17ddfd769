package acceptancetools.driver;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Digests. */
final class Sha256 {
    private Sha256() {}

    /** Returns in hex the digest of a file's content, or of the contents of a folder's files in their paths' order. */
    static String ofContent(Path fileOrFolder) throws IOException {
        MessageDigest digest = newDigest();
        OutputStream intoDigest = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
        try (Stream<Path> paths = Files.walk(fileOrFolder)) {
            List<Path> files = paths.filter(Files::isRegularFile).sorted().toList();
            for (Path file : files) {
                Files.copy(file, intoDigest);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
