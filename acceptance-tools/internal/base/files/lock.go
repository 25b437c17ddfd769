package files

import (
	"errors"

	"github.com/gofrs/flock"
)

// WithLock waits until no other process holds the lock file, and holds it during work. The file's folder must exist.
func WithLock(file string, work func() error) (err error) {
	lock := flock.New(file)
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	return work()
}
