import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** {@code Unlinked JAR FOLDER} prints the methods that JAR calls, and that the jars under FOLDER lack. */
class Unlinked {
    public static void main(String[] args) throws Exception {
        Path jar = Path.of(args[0]);
        List<URL> jars = new ArrayList<>(List.of(jar.toUri().toURL()));
        for (Path file : files(Path.of(args[1]), ".jar")) {
            jars.add(file.toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new));

        Set<String> missing = new TreeSet<>();
        for (Path file : files(FileSystems.newFileSystem(jar).getPath("/"), ".class")) {
            for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
                if (entry instanceof MemberRefEntry call && !(entry instanceof FieldRefEntry)) {
                    String owner = call.owner().asInternalName().replace('/', '.');
                    String method = call.name().stringValue() + call.type().stringValue();
                    if (!method.startsWith("<init>") && !has(Class.forName(owner, false, loader), method)) {
                        missing.add(owner + "." + method);
                    }
                }
            }
        }
        missing.forEach(System.out::println);
    }

    static List<Path> files(Path folder, String ending) throws Exception {
        return Files.walk(folder).filter(file -> file.toString().endsWith(ending)).toList();
    }

    static boolean has(Class<?> type, String method) {
        if (type == null) {
            return false;
        }
        boolean declares = Stream.of(type.getDeclaredMethods()).anyMatch(own -> method.equals(own.getName()
                + MethodType.methodType(own.getReturnType(), own.getParameterTypes()).descriptorString()));
        return declares || has(type.getSuperclass(), method)
                || Stream.of(type.getInterfaces()).anyMatch(parent -> has(parent, method));
    }
}
