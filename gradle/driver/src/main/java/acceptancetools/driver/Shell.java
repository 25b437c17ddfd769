package acceptancetools.driver;

import java.io.File;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes commands as a person would type them into a shell. They are only shown: the client runs no shell. */
enum Shell {
    POSIX("[\\p{L}\\p{N}_./:=+,@%-]+", "'\\''"),
    POWERSHELL("[\\p{L}\\p{N}_./:=+\\\\-]+", "''");

    /** The usual shell of this machine. */
    static final Shell LOCAL = File.separatorChar == '\\' ? POWERSHELL : POSIX;

    /** Matches a word that needs no quotes. */
    private final Pattern plainWord;
    /** How a single quote is written between single quotes. */
    private final String escapedQuote;

    Shell(String plainWord, String escapedQuote) {
        this.plainWord = Pattern.compile(plainWord);
        this.escapedQuote = escapedQuote;
    }

    /** Returns the words with spaces between them, each in quotes if it needs them. */
    String join(List<String> words) {
        return words.stream().map(this::quote).collect(Collectors.joining(" "));
    }

    /** Returns a line that runs a program when it is pasted into this shell. */
    String lineToPaste(List<String> argv) {
        if (this == POWERSHELL) {
            return "& " + join(argv); // Without the call operator, a path in quotes is only a string.
        }
        return join(argv);
    }

    private String quote(String word) {
        if (plainWord.matcher(word).matches()) {
            return word;
        }
        return "'" + word.replace("'", escapedQuote) + "'";
    }
}
