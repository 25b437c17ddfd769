package acceptancetools.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ShellTest {
    private static final long SEED = 1;
    private static final int SAMPLES = 500;
    private static final int MAX_LENGTH = 5;
    private static final String CHARACTERS = "aé1 \t\n'\"\\$`*?[]{}()<>|&;#~!=,@%-./:";

    private final Random random = new Random(SEED);

    @Test
    void posixQuotesOnlyTheWordsThatNeedIt() {
        List<String> words = List.of("./café", "--to=a,b@c", "", "a b", "it's", "a\\b");

        assertEquals("./café --to=a,b@c '' 'a b' 'it'\\''s' 'a\\b'", Shell.POSIX.lineToPaste(words));
    }

    @Test
    void powerShellHasItsOwnQuotesAndACallOperator() {
        List<String> words = List.of("C:\\my tools\\shop.exe", "a\\b", "it's", "a,b", "@c");

        assertEquals("& 'C:\\my tools\\shop.exe' a\\b 'it''s' 'a,b' '@c'", Shell.POWERSHELL.lineToPaste(words));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh")
    void shReadsBackTheWordsThatWereJoined() {
        List<String> words = new ArrayList<>();
        for (int sample = 0; sample < SAMPLES; sample++) {
            words.add(randomWord());
        }
        // None of the words holds a ^, so it can mark their ends.
        String script = "printf '%s^' " + Shell.POSIX.join(words);

        try (Sandbox sandbox = new Sandbox()) {
            assertEquals(String.join("^", words) + "^", sandbox.run("sh", "-c", script).assertSuccess().stdout());
        }
    }

    private String randomWord() {
        StringBuilder word = new StringBuilder();
        int length = random.nextInt(MAX_LENGTH);
        for (int i = 0; i < length; i++) {
            word.append(CHARACTERS.charAt(random.nextInt(CHARACTERS.length())));
        }
        return word.toString();
    }
}
