package process

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"acceptance/acceptance-tools/internal/testkit"
)

// livenessDuring returns what Liveness writes during work that takes that long.
func livenessDuring(work time.Duration) string {
	var out strings.Builder
	stop := Liveness(&out, func() string { return "make" })
	time.Sleep(work)
	stop()
	return out.String()
}

func TestLivenessNeitherShowsNorDelaysQuickWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		testkit.Equal(t, livenessDuring(900*time.Millisecond), "")
		testkit.Equal(t, time.Since(began), 900*time.Millisecond)
	})
}

func TestLivenessStartsSoonAndNeverPausesLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		want := "still running: make (1s)\nstill running: make (16s)\nstill running: make (31s)\n"
		testkit.Equal(t, livenessDuring(40*time.Second), want)
	})
}
