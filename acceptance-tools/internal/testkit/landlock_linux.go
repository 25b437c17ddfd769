package testkit

import "golang.org/x/sys/unix"

// HasLandlock asks the kernel and not the product, which might have stopped confining. Version 2 came with Linux 5.19.
func HasLandlock() bool {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return errno == 0 && version >= 2
}
