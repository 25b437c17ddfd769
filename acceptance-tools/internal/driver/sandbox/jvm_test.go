package sandbox

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/testkit"
)

// startScript finds java and reads JAVA_OPTS by the rules of the scripts that installDist writes.
const startScript = `
java=java
[ -z "$JAVA_HOME" ] || java=$JAVA_HOME/bin/java
printf '%s\n' "$JAVA_OPTS" -cp "$CLASSES" Folders | xargs "$java"
`

func TestAJVMGetsTheFoldersOfTheSandbox(t *testing.T) {
	skipOnWindows(t)
	classes := t.TempDir()
	testkit.Succeed(t, testkit.Java(t, "javac", "--release", "17", "-d", classes, "testdata/jvm/Folders.java"))
	t.Run("on the newest JDK", func(t *testing.T) {
		testJVMFolders(t, testkit.Tool(t, "jdk"), classes)
	})
	t.Run("on the oldest JDK", func(t *testing.T) {
		testkit.OnlyInTestAll(t, "it differs only in the JDK")
		testJVMFolders(t, testkit.Tool(t, "jdk-17"), classes)
	})
}

func testJVMFolders(t *testing.T, jdk, classes string) {
	t.Helper()
	bin := filepath.Join(jdk, "bin")
	made := create(t, Options{Parent: filepath.Join(t.TempDir(), "it's a $box"), Path: []string{bin}})
	s, err := Open(made.Dir)
	testkit.Must(t, err)
	run := func(spec process.Spec) Result {
		spec.Env = append(spec.Env, "CLASSES="+classes)
		result, err := s.Run(t.Context(), spec)
		testkit.Must(t, err)
		return result
	}

	script := []string{"sh", "-c", startScript}
	for way, spec := range map[string]process.Spec{
		"java by its name":        {Argv: []string{"java", "-cp", classes, "Folders"}},
		"java by its path":        {Argv: []string{filepath.Join(bin, "java"), "-cp", classes, "Folders"}},
		"java off the PATH":       {Argv: []string{filepath.Join(bin, "java"), "-cp", classes, "Folders"}, Env: []string{"PATH="}},
		"a child JVM":             {Argv: []string{"java", "-cp", classes, "Folders", "in a child"}},
		"a start script":          {Argv: script},
		"a script with JAVA_HOME": {Argv: script, Env: []string{"JAVA_HOME=" + jdk, "JAVA_OPTS=-Xmx64m"}},
	} {
		t.Run(way, func(t *testing.T) {
			result := run(spec)
			testkit.Equal(t, result.Stderr, "") // So there is no "Picked up" line.
			testkit.Equal(t, result.Stdout, s.Home+"\n"+s.Temp+"\n")
			testkit.Equal(t, result.Argv, spec.Argv)
		})
	}
	t.Run("the command's own option wins", func(t *testing.T) {
		result := run(process.Spec{Argv: []string{"java", "-Duser.home=mine", "-cp", classes, "Folders"}})
		testkit.Equal(t, result.Stdout, "another home: mine\n")
	})
	t.Run("removal leaves the JDK", func(t *testing.T) {
		other, err := Create(t.Context(), Options{Parent: t.TempDir(), Path: []string{bin}})
		testkit.Must(t, err)
		testkit.Must(t, other.Remove())
		testkit.Succeed(t, exec.Command(filepath.Join(bin, "java"), "-version"))
	})
}

// echoAsJava returns a folder with a java that is no script and in no JDK, as macOS's stub is. It prints its arguments.
func echoAsJava(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	testkit.Must(t, os.Symlink("/bin/echo", filepath.Join(folder, "java")))
	return folder
}

func TestAJavaOutsideAJDKGetsOnlyTheFolders(t *testing.T) {
	skipOnWindows(t)
	s := create(t, Options{Parent: t.TempDir(), Path: []string{echoAsJava(t)}})
	another := filepath.Join(t.TempDir(), "java")
	testkit.Succeed(t, exec.Command("cp", "/bin/echo", another))

	for _, argv := range [][]string{{"sh", "-c", "java Main"}, {another, "Main"}} {
		result, err := s.Run(t.Context(), process.Spec{Argv: argv})
		testkit.Must(t, err)
		testkit.Equal(t, result.Stdout, "-Duser.home="+s.Home+" -Djava.io.tmpdir="+s.Temp+" Main\n")
	}
}

func TestAStandInForJavaSeesOnlyItsOwnArguments(t *testing.T) {
	skipOnWindows(t)
	folder := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(folder, "java"), []byte("#!/bin/sh\necho \"$*|$JAVA_OPTS\"\n"), 0o755))
	s := create(t, Options{Parent: t.TempDir(), Path: []string{folder}})

	for _, argv := range [][]string{{"java", "Main"}, {"sh", "-c", "java Main"}} {
		result, err := s.Run(t.Context(), process.Spec{Argv: argv})
		testkit.Must(t, err)
		testkit.Equal(t, result.Stdout, "Main|\n")
	}
}

func TestAShellReadsJoinedWordsBack(t *testing.T) {
	skipOnWindows(t)
	alphabet := []rune("a/=-é \t\n\"'\\$`&|;<>()*?[]{}#~!")
	random := rand.New(rand.NewPCG(1, 2))
	words := make([]string, 500)
	for i := range words {
		for range 1 + random.IntN(6) {
			words[i] += string(alphabet[random.IntN(len(alphabet))])
		}
	}
	printed := testkit.Succeed(t, exec.Command("sh", "-c", `printf '%s\0' `+joinForShell(words)))
	testkit.Equal(t, printed.Stdout, strings.Join(words, "\x00")+"\x00")
}
