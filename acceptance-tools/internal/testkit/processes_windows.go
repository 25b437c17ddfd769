package testkit

import "testing"

// Living skips the test: only Unix can ask for a process by sending it the signal 0.
func Living(t testing.TB, _ string) []int {
	t.Helper()
	t.Skip("needs Unix's signals")
	return nil
}
