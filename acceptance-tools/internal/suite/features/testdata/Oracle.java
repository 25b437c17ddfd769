import static java.nio.charset.StandardCharsets.UTF_8;

import io.cucumber.core.gherkin.DocStringArgument;
import io.cucumber.core.gherkin.Pickle;
import io.cucumber.core.gherkin.Step;
import io.cucumber.core.gherkin.messages.GherkinMessagesFeatureParser;
import io.cucumber.gherkin.GherkinDialect;
import io.cucumber.gherkin.GherkinDialects;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * Given a feature file, answers "refused" or lists its scenarios. Given no field, answers with every language's
 * keywords as JSON.
 */
public class Oracle {
    public static void main(String[] args) {
        HexFormat hex = HexFormat.of();
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
            String answer = line.isEmpty() ? keywords() : scenarios(hex.parseHex(line.replace(",", "")));
            System.out.println(hex.formatHex(answer.getBytes(UTF_8)) + ",");
        });
    }

    private static String keywords() {
        StringJoiner languages = new StringJoiner(",", "[", "]");
        for (GherkinDialect dialect : GherkinDialects.getDialects()) {
            languages.add("{\"code\":\"" + dialect.getLanguage() + "\""
                    + member("feature", dialect.getFeatureKeywords())
                    + member("rule", dialect.getRuleKeywords())
                    + member("background", dialect.getBackgroundKeywords())
                    + member("scenario", dialect.getScenarioKeywords())
                    + member("outline", dialect.getScenarioOutlineKeywords())
                    + member("examples", dialect.getExamplesKeywords())
                    + member("step", dialect.getStepKeywords())
                    + "}");
        }
        return languages.toString();
    }

    /** Returns a comma and a JSON member. No keyword holds a character that JSON escapes. */
    private static String member(String name, List<String> keywords) {
        return ",\"" + name + "\":[\"" + String.join("\",\"", keywords) + "\"]";
    }

    private static String scenarios(byte[] file) {
        List<Pickle> pickles;
        try {
            pickles = new GherkinMessagesFeatureParser()
                    .parse(URI.create("file:///a.feature"), new ByteArrayInputStream(file), UUID::randomUUID)
                    .map(feature -> feature.getPickles()).orElse(List.of());
        } catch (IOException | RuntimeException refused) {
            return "refused";
        }
        StringBuilder answer = new StringBuilder();
        for (Pickle pickle : pickles) {
            String tags = String.join("", pickle.getTags());
            answer.append(pickle.getLocation().getLine() + " " + pickle.getName() + " " + tags + "\n");
            for (Step step : pickle.getSteps()) {
                answer.append(step.getLine() + ":" + step.getLocation().getColumn() + " ");
                answer.append(step.getKeyword() + "|" + step.getText() + "|" + argument(step) + "\n");
            }
        }
        return answer.toString();
    }

    private static String argument(Step step) {
        if (step.getArgument() == null) {
            return "";
        }
        return step.getArgument() instanceof DocStringArgument ? "doc string" : "data table";
    }
}
