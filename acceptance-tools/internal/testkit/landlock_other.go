//go:build !linux

package testkit

// HasLandlock is false, since only Linux has Landlock.
func HasLandlock() bool {
	return false
}
