package sandbox

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/testkit"
)

// These tests give the sandbox the conditions of Windows and macOS, on whatever system they run.

func skipOnWindows(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs git, sh and Unix paths")
	}
}

// create makes a sandbox that goes with the test.
func create(t *testing.T, options Options) *Sandbox {
	t.Helper()
	s, err := Create(t.Context(), options)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, s.Remove()) })
	return s
}

func TestWindowsKeepsTheVariablesOfTheSystem(t *testing.T) {
	kept := map[string]string{
		"USERNAME": "runneradmin", "ProgramData": `C:\ProgramData`, "ProgramFiles": `C:\Program Files`,
		"ProgramFiles(x86)": `C:\Program Files (x86)`, "PROCESSOR_ARCHITECTURE": "AMD64", "SystemRoot": `C:\Windows`,
	}
	for name, value := range kept {
		t.Setenv(name, value)
	}
	t.Setenv("SHOP_TOKEN", "t0ps3cret")
	s := newSandbox(record{Dir: t.TempDir()})

	for _, entry := range sortedEntries(kept) {
		testkit.Equal(t, slices.Contains(s.ownEnvironment("windows"), entry), true)
		testkit.Equal(t, slices.Contains(s.ownEnvironment("linux"), entry), false)
	}
	testkit.Lacks(t, strings.Join(s.ownEnvironment("windows"), "\n"), "t0ps3cret")
}

// An ASCII locale that Python may not coerce stands in for the ANSI code page.
func TestPythonWritesUTF8WhateverTheCodePage(t *testing.T) {
	skipOnWindows(t)
	python := testkit.Tool(t, "python")
	s := create(t, Options{Parent: t.TempDir()})
	printTick := func(env ...string) Result {
		result, err := s.Run(t.Context(), process.Spec{
			Argv: []string{python, "-c", `import sys; print("\u2713", sys.flags.utf8_mode)`},
			Env:  env,
		})
		testkit.Must(t, err)
		return result
	}

	testkit.Contains(t, printTick("LC_ALL=C", "PYTHONUTF8=0").Stderr, "UnicodeEncodeError")
	testkit.Equal(t, printTick("LC_ALL=C").Stdout, "✓ 1\n")
	// Python turns the mode on by itself in that locale, but not in this one, nor on Windows.
	testkit.Equal(t, printTick().Stdout, "✓ 1\n")
	testkit.Equal(t, slices.Contains(s.ownEnvironment("windows"), "PYTHONUTF8=1"), true)
}

func TestASocketFitsIntoTheTemporaryFolderOnMacOS(t *testing.T) {
	skipOnWindows(t)
	const (
		maxSocketPath     = 103                                // sun_path has 104 bytes, with its NUL.
		ofMultiprocessing = "/pymp-a1b2c3d4/listener-a1b2c3d4" // What Python adds to TMPDIR.
		linkOfMacOS       = "/private"                         // There, /tmp is /private/tmp.
	)
	ofUser := filepath.Join(t.TempDir(), "var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T")
	testkit.Must(t, os.MkdirAll(ofUser, 0o777))
	t.Setenv("TMPDIR", ofUser+"/")

	s := create(t, Options{})
	if socket := linkOfMacOS + s.Temp + ofMultiprocessing; len(socket) > maxSocketPath {
		t.Errorf("%s has %d bytes", socket, len(socket))
	}
	info, err := os.Stat(s.Dir)
	testkit.Must(t, err)
	testkit.Equal(t, info.Mode().Perm(), 0o700) // As private as the user's own folder.
}

func TestAChosenTemporaryFolderIsKept(t *testing.T) {
	for _, chosen := range []string{"/scratch", "/var/folders", "/var/folders/zz/zyx/T/mine", `C:\Users\me\Temp`} {
		testkit.Equal(t, defaultParent(chosen), chosen)
	}
	testkit.Equal(t, defaultParent("/private/var/folders/zz/zyx/T"), "/tmp")
}

func TestAStartScriptOnWindowsGetsTheFoldersInJavaOpts(t *testing.T) {
	s := &Sandbox{Home: `C:\a b\home`, Temp: `C:\a b\tmp`}
	const options = `JAVA_OPTS="-Duser.home=C:\a b\home" "-Djava.io.tmpdir=C:\a b\tmp"`
	testkit.Equal(t, s.startScriptVariables(nil, "windows"), []string{options})
	testkit.Equal(t, s.startScriptVariables([]string{"Java_Opts=-Xmx1g"}, "windows"), []string{options + " -Xmx1g"})
}
