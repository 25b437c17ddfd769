package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// Interruption is the cause of a context that a signal ended.
type Interruption struct {
	Signal syscall.Signal
}

func (i Interruption) Error() string {
	return "cancelled by a signal: " + i.Signal.String()
}

// Interruptible returns a context that INT, TERM or HUP cancels, with an Interruption as its cause. From then on
// neither these nor a closed stdout end the program, so that it always gets to clean up and say how it went.
func Interruptible(parent context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(parent)
	signals := notifyOfStop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() { cancel(Interruption{(<-signals).(syscall.Signal)}) }()
	return ctx
}

func notifyOfStop() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	return signals
}

// UntilClosed returns a context that the end of lifeline cancels, as a HUP would. The system closes a pipe when its
// writer dies, in whatever way, so this also notices the death of a caller.
func UntilClosed(parent context.Context, lifeline io.Reader) context.Context {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		_, _ = io.Copy(io.Discard, lifeline) // A lifeline that cannot be read is as good as closed.
		cancel(Interruption{syscall.SIGHUP})
	}()
	return ctx
}

// CancelCode is 128 plus the number of the signal behind a context's cause, or of TERM if there is none.
func CancelCode(cause error) int {
	if interruption, ok := errors.AsType[Interruption](cause); ok {
		return codeSignal + int(interruption.Signal)
	}
	return codeSignal + int(syscall.SIGTERM)
}
