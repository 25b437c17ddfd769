package process

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The kinds of write that Landlock is to deny, except where a rule allows them.
const (
	fileWrites = unix.LANDLOCK_ACCESS_FS_WRITE_FILE |
		unix.LANDLOCK_ACCESS_FS_TRUNCATE
	folderWrites = unix.LANDLOCK_ACCESS_FS_REMOVE_DIR |
		unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_MAKE_CHAR |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR |
		unix.LANDLOCK_ACCESS_FS_MAKE_REG |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK |
		unix.LANDLOCK_ACCESS_FS_MAKE_FIFO |
		unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK |
		unix.LANDLOCK_ACCESS_FS_MAKE_SYM
)

// The versions of Landlock that first did what is needed here.
const (
	// landlockWithRenames can allow a rename from one folder to another, which the version before always denies.
	landlockWithRenames = 2
	// landlockWithTruncate can deny the truncation of a file.
	landlockWithTruncate = 3
)

// writableDevices are what ordinary programs write to.
var writableDevices = []string{
	"/dev/null", "/dev/zero", "/dev/full",
	"/dev/tty", "/dev/ptmx", "/dev/pts", // Terminals.
	"/dev/shm", // Python's locks.
}

// CanConfine reports whether Spec.Writable is enforced on this machine.
func CanConfine() bool {
	return landlockIsAtLeast(landlockWithRenames)
}

// landlockIsAtLeast reports whether the kernel has Landlock, in the wanted version or a later one.
func landlockIsAtLeast(wanted uintptr) bool {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return errno == 0 && version >= wanted
}

// confineThread denies the calling thread, and all that it starts, any write outside the given paths.
func confineThread(writable []string) error {
	var writes uint64 = fileWrites | folderWrites
	if !landlockIsAtLeast(landlockWithTruncate) {
		writes &^= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	ruleset, err := createRuleset(writes)
	if err != nil {
		return err
	}
	defer unix.Close(int(ruleset)) //nolint:errcheck // The thread keeps its own copy of the rules.
	for _, path := range slices.Concat(writableDevices, writable) {
		err := allowWrites(ruleset, path, writes)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("allowing writes to %s: %w", path, err)
		}
	}
	// Landlock restricts only a thread that can gain no privileges.
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, prctlOn, 0, 0, 0); err != nil {
		return os.NewSyscallError("prctl", err)
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return os.NewSyscallError("landlock_restrict_self", errno)
	}
	return nil
}

// createRuleset returns the file descriptor of a new ruleset, which denies these kinds of write everywhere.
func createRuleset(writes uint64) (uintptr, error) {
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: writes}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET,
		uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return 0, os.NewSyscallError("landlock_create_ruleset", errno)
	}
	return ruleset, nil
}

// allowWrites adds a rule that allows these kinds of write at and below path.
func allowWrites(ruleset uintptr, path string, writes uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(fd), path)
	defer closeAll(file)
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		writes &= fileWrites // Landlock refuses a rule that gives a file the rights of a folder.
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: writes, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE,
		ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
