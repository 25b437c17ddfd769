package acceptancetools.driver;

import java.io.File;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a command as a person would type it: for PowerShell on Windows, and for a POSIX shell elsewhere. */
final class ShellWords {
    static final boolean WINDOWS = File.separatorChar == '\\';
    private static final Pattern PLAIN = Pattern.compile(WINDOWS ? "[\\p{L}\\p{N}_./:=+\\\\-]+" : "[\\p{L}\\p{N}_./:=+,@%-]+");

    private ShellWords() {}

    static String join(List<String> words) {
        return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    }

    private static String quote(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", WINDOWS ? "''" : "'\\''") + "'";
    }
}
