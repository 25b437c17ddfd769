package process

import "time"

// await polls done, often at first, and reports whether it held within limit. Before each new look it calls act.
func await(limit time.Duration, done func() bool, act func()) bool {
	deadline := time.Now().Add(limit)
	for pause := time.Millisecond; !done(); pause = min(2*pause, 16*time.Millisecond) {
		if !time.Now().Before(deadline) {
			return false
		}
		time.Sleep(pause)
		act()
	}
	return true
}
