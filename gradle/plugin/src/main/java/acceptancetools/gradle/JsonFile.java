package acceptancetools.gradle;

import groovy.json.JsonException;
import groovy.json.JsonSlurper;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import org.gradle.api.GradleException;

/** A JSON document, whose values are found by their keys. */
record JsonFile(File file, Object root) {
    static JsonFile read(File file) {
        try {
            String text = new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
            return new JsonFile(file, new JsonSlurper().parseText(text.replaceFirst("^\uFEFF", "")));
        } catch (IOException | JsonException | IllegalArgumentException e) {
            throw new GradleException(file + " cannot be read as JSON: " + e, e);
        }
    }

    Optional<Object> find(String... keys) {
        Object value = root;
        for (String key : keys) {
            value = value instanceof Map<?, ?> members ? members.get(key) : null;
        }
        return Optional.ofNullable(value);
    }

    Object get(String... keys) {
        return find(keys).orElseThrow(() -> new GradleException(file + " has no " + String.join(".", keys)));
    }

    String text(String... keys) {
        return get(keys).toString();
    }

    File path(File base, String... keys) {
        return base.toPath().resolve(text(keys)).normalize().toFile();
    }
}
