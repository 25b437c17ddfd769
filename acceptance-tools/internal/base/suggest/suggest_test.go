package suggest

import "testing"

func TestHint(t *testing.T) {
	candidates := []string{"check", "checkpoint", "run"}
	hints := map[string]string{
		"chekc":     `did you mean "check"?`,
		"CHECK":     `did you mean "check"?`,
		"chckpoint": `did you mean "checkpoint"?`,
		"x":         "the choices are check, checkpoint, run",
		"":          "the choices are check, checkpoint, run",
		"verify":    "the choices are check, checkpoint, run",
	}
	for typed, want := range hints {
		if got := Hint(typed, candidates); got != want {
			t.Errorf("Hint(%q) = %q, want %q", typed, got, want)
		}
	}
}
