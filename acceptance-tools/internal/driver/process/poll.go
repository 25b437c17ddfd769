package process

import "time"

// The pause between two polls starts short, since most processes end at once, and doubles up to the longest.
const (
	firstPause   = time.Millisecond
	longestPause = 16 * time.Millisecond
)

// waitUntil polls done, and reports whether it became true within limit.
func waitUntil(done func() bool, limit time.Duration) bool {
	doNothing := func() {}
	return repeatUntil(doNothing, done, limit)
}

// repeatUntil calls act, after a pause each time, for as long as done is false. It reports whether done became true
// within limit.
func repeatUntil(act func(), done func() bool, limit time.Duration) bool {
	deadline := time.Now().Add(limit)
	pause := firstPause
	for !done() {
		if !time.Now().Before(deadline) {
			return false
		}
		time.Sleep(pause)
		act()
		pause = min(2*pause, longestPause)
	}
	return true
}
