package evidence

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestAFactThatCannotBeReadIsLeftOut(t *testing.T) {
	for _, read := range []func(context.Context) (int, error){
		func(context.Context) (int, error) { return 1, errors.New("no") },
		func(context.Context) (int, error) { panic("no") },
		func(context.Context) (int, error) { <-t.Context().Done(); return 1, nil },
	} {
		testkit.Equal(t, fact(10*time.Millisecond, read), 0)
	}
	if host := observeHost(); host.CPUs == 0 || host.MemoryBytes == 0 {
		t.Errorf("facts that can be read are missing: %+v", host)
	}
}

func TestOnlyOtherFilesMakeTheTreeDirty(t *testing.T) {
	if testing.Short() {
		t.Skip("needs git")
	}
	top := testkit.Unpack(t, t.TempDir(), "-- project/a --\n")
	commit := testkit.Commit(t, top)
	dir, root := filepath.Join(top, "project"), filepath.Join(top, "project", "out [1]")
	testkit.Write(t, filepath.Join(root, FileName), "")
	testkit.Write(t, lockOf(root), "")
	clean := Observe(dir, root)
	testkit.Equal(t, []any{clean.Commit, clean.Dirty}, []any{commit, false})
	testkit.Write(t, filepath.Join(top, "new"), "")
	testkit.Equal(t, Observe(dir, root).Dirty, true)
}

func TestPublishedProblemsNameNoFolder(t *testing.T) {
	for text, want := range map[string]string{
		"open /home/a user/shop/x.whl: denied": "open …/x.whl: denied",
		`at C:\Users\someone\x.java`:           "at …/x.java",
		"(file:///home/someone/a.feature:3)":   "(file:…/a.feature:3)",
		"../../someone/x":                      "…/x",
		"tests/a.feature and/or 1/2":           "tests/a.feature and/or 1/2",
	} {
		testkit.Equal(t, publishable(problem.Problem{Message: text}).Message, want)
	}
}

func TestAFloodOfOneProblemIsCounted(t *testing.T) {
	var p problems
	for range maxListed + 7 {
		p.add(NotRun, "", "not run")
	}
	listed := p.list()
	testkit.Equal(t, len(listed), maxListed+1)
	testkit.Equal(t, listed[maxListed].Message, "and 7 more")
}
