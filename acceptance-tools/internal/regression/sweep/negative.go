package sweep

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"acceptance/acceptance-tools/internal/driver/checkpoint"
	"acceptance/acceptance-tools/internal/driver/sandbox"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/regression/records"
)

// negative runs a negative case in box, on a copy of the prepared clone.
func (t *trial) negative(box *sandbox.Sandbox, prepared string, check records.Check) {
	if _, err := checkpoint.Restore(box, prepared); !t.ok(check.ID, err) {
		return
	}
	gate := check.Gate.List()
	if script, ok := check.Gate.Single(); ok {
		gate = interpreted(script, runtime.GOOS == "windows")
	}
	hadScript := hasScript(box, gate)
	if !t.succeeds(box, step{check: check.ID, role: "before the planting, the gate", argv: gate}) || !t.all(box, check.ID, "the plant", check.Plant) {
		return
	}
	// An interpreter fails on a missing script, which would look like a rejection.
	if hadScript && !hasScript(box, gate) {
		t.fail(results.CheckFailure{Check: check.ID, Message: "the plant removed the gate " + gate[1]})
		return
	}
	check.Expect.Exit = cmp.Or(check.Expect.Exit, records.Nonzero)
	t.succeeds(box, step{check: check.ID, role: "after the planting, the gate", argv: gate, expect: check.Expect})
}

// hasScript reports whether the gate's first argument is a script that is there.
func hasScript(box *sandbox.Sandbox, gate []string) bool {
	if len(gate) < 2 || interpreter(gate[1], false) == "" {
		return false
	}
	_, err := os.Stat(filepath.Join(box.Work, gate[1]))
	return err == nil
}

// interpreted returns the command for a script's path. The usual kinds need no #! line or mode, which Windows lacks.
func interpreted(script string, windows bool) []string {
	script = "./" + filepath.ToSlash(filepath.Clean(script))
	if program := interpreter(script, windows); program != "" {
		return []string{program, script}
	}
	return []string{script}
}

func interpreter(script string, windows bool) string {
	python := map[bool]string{false: "python3", true: "python"}[windows]
	return map[string]string{".js": "node", ".mjs": "node", ".cjs": "node", ".py": python, ".sh": "bash"}[filepath.Ext(script)]
}
