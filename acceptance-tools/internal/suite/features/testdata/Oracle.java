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
import java.util.UUID;

/** Given a feature file, answers "refused" or lists its scenarios. Given no field, lists every language's keywords. */
public class Oracle {
    public static void main(String[] args) {
        HexFormat hex = HexFormat.of();
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
            String answer = line.isEmpty() ? keywords() : scenarios(hex.parseHex(line.replace(",", "")));
            System.out.println(hex.formatHex(answer.getBytes(UTF_8)) + ",");
        });
    }

    private static String keywords() {
        StringBuilder answer = new StringBuilder();
        for (GherkinDialect d : GherkinDialects.getDialects()) {
            answer.append(d.getLanguage());
            for (List<String> words : List.of(d.getFeatureKeywords(), d.getRuleKeywords(), d.getBackgroundKeywords(),
                    d.getScenarioKeywords(), d.getScenarioOutlineKeywords(), d.getExamplesKeywords(), d.getStepKeywords())) {
                answer.append('\t').append(String.join("|", words));
            }
            answer.append('\n');
        }
        return answer.toString();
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
            answer.append(pickle.getLocation().getLine() + " " + pickle.getName() + " " + String.join("", pickle.getTags()) + "\n");
            for (Step step : pickle.getSteps()) {
                String argument = step.getArgument() == null ? "" : step.getArgument() instanceof DocStringArgument ? "doc string" : "data table";
                answer.append(step.getLine() + ":" + step.getLocation().getColumn() + " " + step.getKeyword() + "|" + step.getText() + "|" + argument + "\n");
            }
        }
        return answer.toString();
    }
}
