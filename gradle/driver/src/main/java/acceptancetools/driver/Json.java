package acceptancetools.driver;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads the binary's JSON and writes requests for it, so that the client puts no library on a suite's class path. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Writes maps, lists and strings, in ASCII. */
    static String write(Object value) {
        if (value instanceof Map<?, ?> members) {
            return members.entrySet().stream().map(member -> write(member.getKey()) + ":" + write(member.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : ((String) value).toCharArray()) {
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }

    /** Reads exactly one document, and throws IllegalArgumentException for less or more. */
    static Object parse(String text) {
        Json json = new Json(text);
        try {
            Object value = json.value();
            if (text.substring(json.at).isBlank()) {
                return value;
            }
        } catch (IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("the JSON is cut short", e);
        }
        throw new IllegalArgumentException("something follows the JSON");
    }

    private Object value() {
        if (take('{')) {
            Map<String, Object> members = new LinkedHashMap<>();
            each('}', () -> {
                expect('"');
                String key = string();
                expect(':');
                members.put(key, value());
            });
            return Collections.unmodifiableMap(members);
        }
        if (take('[')) {
            List<Object> items = new ArrayList<>();
            each(']', () -> items.add(value()));
            return Collections.unmodifiableList(items);
        }
        return take('"') ? string() : word();
    }

    private void each(char end, Runnable item) {
        if (!take(end)) {
            do {
                item.run();
            } while (take(','));
            expect(end);
        }
    }

    private String string() {
        StringBuilder value = new StringBuilder();
        for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
            value.append(c == '\\' ? escaped() : c);
        }
        return value.toString();
    }

    private char escaped() {
        char c = text.charAt(at++);
        if (c != 'u') {
            return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(c));
        }
        at += 4;
        return (char) HexFormat.fromHexDigits(text, at - 4, at);
    }

    private Object word() {
        int start = at;
        while (at < text.length() && ",]} \t\r\n".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at);
        return switch (word) {
            case "null" -> null;
            case "true", "false" -> Boolean.valueOf(word);
            default -> number(word);
        };
    }

    private static Object number(String word) {
        try {
            return Long.valueOf(word);
        } catch (NumberFormatException e) {
            return new BigDecimal(word);
        }
    }

    private boolean take(char c) {
        while (Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        boolean found = text.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char c) {
        if (!take(c)) {
            throw new IllegalArgumentException("the JSON lacks a " + c + " at offset " + at);
        }
    }
}
