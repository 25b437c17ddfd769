import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import javax.crypto.Cipher;

/** A CLI that writes to its home and its temporary folder, and prints them. With an argument, a child JVM does. */
public class Folders {
    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
            String classPath = System.getProperty("java.class.path");
            System.exit(new ProcessBuilder(java, "-cp", classPath, "Folders").inheritIO().start().waitFor());
        }
        // These read files below java.home.
        Cipher.getInstance("AES");
        ZoneId.of("Europe/Paris");

        Path home = Path.of(System.getProperty("user.home"));
        if (!home.toString().equals(System.getenv("HOME"))) {
            System.out.println("another home: " + home);
            return;
        }
        System.out.println(Files.writeString(home.resolve(".shop"), "").getParent());
        System.out.println(Files.createTempFile("shop", null).getParent());
    }
}
