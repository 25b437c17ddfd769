package compat

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"acceptance/acceptance-tools/internal/testkit"
	"acceptance/acceptance-tools/internal/testkit/script"
	"acceptance/schema"
)

// TestScripts runs each release's scripts against today's code. In them, $RELEASE is the release's folder.
func TestScripts(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		testscript.Run(t, testscript.Params{
			Dir:                 r.path("scripts"),
			RequireExplicitExec: true,
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"answer":      r.answer,
				"consumer":    r.consumer,
				"exits":       script.Exits,
				"new-sandbox": newSandbox,
				"schema":      conforms,
				"untar":       untar,
				"unzip":       unzip,
			},
			Condition: script.Condition,
			Setup: func(env *testscript.Env) error {
				env.Vars = append(env.Vars, testkit.GitEnvironment()...)
				env.Setenv("GIT_AUTHOR_DATE", "2026-01-05T10:00:00Z")
				env.Setenv("GIT_COMMITTER_DATE", "2026-01-05T10:00:00Z")
				env.Setenv("RELEASE", r.dir)
				return nil
			},
		})
	})
}

// consumer is `consumer`: it unpacks the consumer with its records, enters the shop, and makes the very commit on
// which the bundles ran.
func (r release) consumer(ts *testscript.TestScript, _ bool, _ []string) {
	archive, err := txtar.ParseFile(r.path("consumer.txtar"))
	ts.Check(err)
	for _, file := range archive.Files {
		mode := os.FileMode(0o666)
		if bytes.HasPrefix(file.Data, []byte("#!")) {
			mode = 0o777
		}
		path := ts.MkAbs(file.Name)
		ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
		ts.Check(os.WriteFile(path, file.Data, mode))
	}
	ts.Check(os.CopyFS(ts.MkAbs("shop/checks"), os.DirFS(r.path("records"))))
	ts.Check(ts.Chdir("shop"))
	ts.Check(ts.Exec("git", "init", "--quiet", "--initial-branch=main"))
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--quiet", "--message=Shop"))
}

// newSandbox is `new-sandbox [FLAG...]`: it runs `sandbox create`, and sets $SANDBOX to the folder.
func newSandbox(ts *testscript.TestScript, _ bool, flags []string) {
	ts.Check(ts.Exec("acceptance-tools", append([]string{"sandbox", "create"}, flags...)...))
	created, _ := readJSON(ts, "stdout").(map[string]any)
	dir, ok := created["dir"].(string)
	if !ok {
		ts.Fatalf("`sandbox create` names no dir")
	}
	ts.Setenv("SANDBOX", dir)
}

// conforms is `schema NAME FILE...`: each file is valid under today's schema of that name.
func conforms(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: schema NAME FILE...")
	}
	for _, file := range args[1:] {
		if err := schema.Validate(args[0], readJSON(ts, file)); err != nil {
			ts.Fatalf("%s against the schema %s: %v", file, args[0], err)
		}
	}
}

// unzip is `unzip ARCHIVE DIR`.
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	archive, err := zip.OpenReader(ts.MkAbs(args[0]))
	ts.Check(err)
	defer archive.Close()
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), archive))
}

// untar is `untar ARCHIVE DIR`. Unlike unzip, it keeps symbolic links.
func untar(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := readTar(ts.ReadFile(args[0]))
	ts.Check(err)
	for _, entry := range entries {
		path := filepath.Join(ts.MkAbs(args[1]), entry.Name)
		switch entry.Typeflag {
		case tar.TypeDir:
			ts.Check(os.MkdirAll(path, 0o777))
		case tar.TypeSymlink:
			ts.Check(os.Symlink(entry.Linkname, path))
		default:
			ts.Check(os.WriteFile(path, entry.content, entry.FileInfo().Mode()))
		}
	}
}

type tarEntry struct {
	*tar.Header
	content []byte
}

// readTar returns the entries of a .tar.gz.
func readTar(compressed string) ([]tarEntry, error) {
	stream, err := gzip.NewReader(strings.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	archive := tar.NewReader(stream)
	var entries []tarEntry
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
		entries = append(entries, tarEntry{header, content})
	}
}
