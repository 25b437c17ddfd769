package process

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	firstSign = time.Second
	laterSign = 15 * time.Second
)

// Liveness tells people that slow work goes on: it writes "still running: WHAT (16s)" to w after a second, and
// every 15 seconds from then on, until stop is called. what is called on another goroutine.
func Liveness(w io.Writer, what func() string) (stop func()) {
	began, stopped, done := time.Now(), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for pause := firstSign; ; pause = laterSign {
			select {
			case <-stopped:
				return
			case <-time.After(pause):
				fmt.Fprintf(w, "still running: %s (%s)\n", what(), time.Since(began).Round(time.Second))
			}
		}
	}()
	return sync.OnceFunc(func() {
		close(stopped)
		select {
		case <-done:
		case <-time.After(time.Second): // Nobody reads w, which must not hold up the result.
		}
	})
}
