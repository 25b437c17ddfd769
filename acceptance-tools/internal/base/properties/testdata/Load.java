import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Properties;
import java.util.TreeSet;

/** Answers each text with the entries that Properties reads from it, sorted, each as "<key><value>". */
public class Load {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Properties read = new Properties();
            read.load(new StringReader(new String(HexFormat.of().parseHex(line.replace(",", "")), StandardCharsets.UTF_8)));
            StringBuilder answer = new StringBuilder();
            for (String key : new TreeSet<>(read.stringPropertyNames())) {
                answer.append("<" + key + "><" + read.getProperty(key) + ">");
            }
            System.out.println(HexFormat.of().formatHex(answer.toString().getBytes(StandardCharsets.UTF_8)) + ",");
        }
    }
}
