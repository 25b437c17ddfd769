//go:build !linux

package compat

func hasLandlock() bool {
	return false
}
