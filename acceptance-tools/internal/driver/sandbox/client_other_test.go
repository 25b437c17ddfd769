//go:build !linux

package sandbox_test

import "testing"

func TestJavaClient(t *testing.T) {
	t.Skip("its scenarios need Linux's process handling and tools, such as setsid")
}
