package acceptancetools.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonTest {
    private static final long SEED = 1;
    private static final int SAMPLES = 300;
    private static final int MAX_DEPTH = 3;
    private static final int MAX_LENGTH = 5;

    private enum Kind { STRING, LIST, MAP }

    private final Random random = new Random(SEED);

    @Test
    void valuesGetTheirJavaTypes() {
        assertEquals(
                Arrays.asList(-1L, new BigDecimal("2.5e1"), new BigDecimal("9223372036854775808"), true, false, null),
                Json.parse("[-1, 2.5e1, 9223372036854775808, true, false, null]"));
        assertEquals(7L, Json.parse("7"));
    }

    @Test
    void everyEscapeIsRead() {
        assertEquals("\" \\ / \b \f \n \r \t é", Json.parse("\"\\\" \\\\ \\/ \\b \\f \\n \\r \\t \\u00E9\""));
    }

    @Test
    void whitespaceIsSkippedAndMembersKeepTheirOrder() {
        Object parsed = Json.parse(" {\r\n\t\"z\" : [ 1\t, 2\r\n] , \"a\" : { } , \"m\" : [ ] }\n");

        assertEquals("{z=[1, 2], a={}, m=[]}", parsed.toString());
    }

    @Test
    void whatIsNotOneDocumentIsRefused() {
        List<String> texts = List.of(
                "", " ", "{} {}", "[1,]", "[1 2]", "{\"a\" 1}", "{a: 1}", "nul", "\"\\x\"", "\"\\u12g4\"");
        for (String text : texts) {
            assertThrows(IllegalArgumentException.class, () -> Json.parse(text), text);
        }
    }

    @Test
    void whatIsWrittenIsAsciiAndReadsBackTheSame() {
        for (int sample = 0; sample < SAMPLES; sample++) {
            Object value = randomValue(MAX_DEPTH);
            String json = Json.write(value);

            assertTrue(StandardCharsets.US_ASCII.newEncoder().canEncode(json), json);
            assertTrue(json.chars().noneMatch(Character::isISOControl), json);
            assertEquals(value, Json.parse(json), json);
        }
    }

    @Test
    void aDocumentThatIsCutAnywhereIsRefused() {
        for (int sample = 0; sample < SAMPLES; sample++) {
            String json = Json.write(randomValue(MAX_DEPTH));
            String cut = json.substring(0, random.nextInt(json.length()));

            assertThrows(IllegalArgumentException.class, () -> Json.parse(cut), cut);
        }
    }

    private Object randomValue(int depth) {
        if (depth == 0) {
            return randomString();
        }
        Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
        return switch (kind) {
            case STRING -> randomString();
            case LIST -> randomList(depth);
            case MAP -> randomMap(depth);
        };
    }

    private List<Object> randomList(int depth) {
        List<Object> items = new ArrayList<>();
        int length = random.nextInt(MAX_LENGTH);
        for (int i = 0; i < length; i++) {
            items.add(randomValue(depth - 1));
        }
        return items;
    }

    private Map<String, Object> randomMap(int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (Object value : randomList(depth)) {
            members.put(randomString(), value);
        }
        return members;
    }

    /** Half of the characters are ASCII, where JSON's own punctuation is. The others may be lone surrogates. */
    private String randomString() {
        StringBuilder text = new StringBuilder();
        int length = random.nextInt(MAX_LENGTH);
        for (int i = 0; i < length; i++) {
            int highest = random.nextBoolean() ? Byte.MAX_VALUE : Character.MAX_VALUE;
            text.append((char) random.nextInt(highest + 1));
        }
        return text.toString();
    }
}
