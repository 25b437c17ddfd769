package sweep

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"acceptance/acceptance-tools/internal/driver/checkpoint"
	"acceptance/acceptance-tools/internal/driver/sandbox"
	"acceptance/acceptance-tools/internal/regression/records"
)

// runNegativeCase fills box from the checkpoint of the prepared clone. There the gate must pass, the plant commands
// must succeed, and then the gate must fail.
func (t *trial) runNegativeCase(box *sandbox.Sandbox, prepared string, check records.Check) {
	if _, err := checkpoint.Restore(box, prepared); err != nil {
		t.failCheck(check.ID, err.Error())
		return
	}
	gate := check.Gate.List()
	if script, ok := check.Gate.Single(); ok {
		gate = scriptCommand(script, runtime.GOOS)
	}
	script, hadScript := existingScript(box, gate)
	if !t.succeeds(box, step{check: check.ID, subject: "before the planting, the gate", argv: gate}) {
		return
	}
	if !t.allSucceed(box, check.ID, "the plant", check.Plant) {
		return
	}
	// An interpreter fails on a missing script, which would look like a rejection.
	if _, hasScript := existingScript(box, gate); hadScript && !hasScript {
		t.failCheck(check.ID, "the plant removed the gate "+script)
		return
	}
	rejection := check.Expect
	rejection.Exit = cmp.Or(rejection.Exit, records.Nonzero)
	t.run(box, step{check: check.ID, subject: "after the planting, the gate", argv: gate, expect: rejection})
}

// existingScript returns the gate's first argument, if that is a script for an interpreter and is in the sandbox.
func existingScript(box *sandbox.Sandbox, gate []string) (script string, ok bool) {
	if len(gate) < 2 {
		return "", false
	}
	script = gate[1]
	if interpreter(script, runtime.GOOS) == "" {
		return "", false
	}
	if _, err := os.Stat(filepath.Join(box.Work, script)); err != nil {
		return "", false
	}
	return script, true
}

// scriptCommand returns the command that runs a script on the system goos. The usual kinds get their interpreter, so
// they need neither a #! line nor an executable bit, both of which Windows ignores.
func scriptCommand(script, goos string) []string {
	script = "./" + filepath.ToSlash(filepath.Clean(script))
	if program := interpreter(script, goos); program != "" {
		return []string{program, script}
	}
	return []string{script}
}

// interpreter returns the program that runs a script on the system goos, or "" for an unknown kind of script.
func interpreter(script, goos string) string {
	switch filepath.Ext(script) {
	case ".js", ".mjs", ".cjs":
		return "node"
	case ".sh":
		return "bash"
	case ".py":
		if goos == "windows" {
			return "python"
		}
		return "python3"
	default:
		return ""
	}
}
