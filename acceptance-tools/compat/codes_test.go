package compat

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// No command lists the codes, and some take a killed process or a full disk to bring about, so this test looks for
// them in the source. The scripts bring about those that are cheap.
func TestCodesRemain(t *testing.T) {
	literals := stringLiterals(t, testkit.Repo("acceptance-tools", "internal"))
	forEachRelease(t, func(t *testing.T, r release) {
		for _, code := range r.list(t, "surface/codes.txt") {
			if !literals[`"`+code+`"`] {
				t.Errorf("the product no longer has the code %s", code)
			}
		}
	})
}

// stringLiterals returns those of the Go files below dir, with their quotes. It leaves out tests.
func stringLiterals(t *testing.T, dir string) map[string]bool {
	t.Helper()
	literals := map[string]bool{}
	testkit.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source := []byte(testkit.Read(t, path))
		var tokens scanner.Scanner
		tokens.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
		for {
			_, kind, text := tokens.Scan()
			switch kind {
			case token.STRING:
				literals[text] = true
			case token.EOF:
				return nil
			}
		}
	}))
	return literals
}
