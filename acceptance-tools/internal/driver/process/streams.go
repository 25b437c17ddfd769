package process

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

// Once the tree is gone its pipes end at once, unless something that escaped holds them. They are given up after
// drainTicks of drainTick; counting ticks keeps a stalled machine from using up the time.
const (
	drainTick  = 50 * time.Millisecond
	drainTicks = 40
)

// streams owns the pipes of one command, so that no descendant can keep the caller waiting by holding one.
type streams struct {
	commandEnds    [3]*os.File
	stdout, stderr output
	// inputError is what reading Spec.Stdin gave instead of its end.
	inputError atomic.Pointer[error]
}

// output carries one stream from its pipe, through the mask, to the capture and the live writer.
type output struct {
	pipe *os.File
	live io.Writer
	done chan struct{}
	// writing is set while the live writer has the turn.
	writing atomic.Bool

	mutex     sync.Mutex
	kept      capture
	abandoned bool
	liveError error
}

func openStreams(spec Spec) (*streams, error) {
	s := &streams{}
	var errs [3]error
	s.commandEnds[0], errs[0] = s.feed(spec.Stdin)
	s.commandEnds[1], errs[1] = s.stdout.open(spec, spec.Stdout)
	if s.commandEnds[2] = s.commandEnds[1]; !spec.Merge {
		s.commandEnds[2], errs[2] = s.stderr.open(spec, spec.Stderr)
	}
	if err := errors.Join(errs[:]...); err != nil {
		closeAll(s.commandEnds[:]...)
		return nil, err
	}
	return s, nil
}

// closeAll closes pipes, which lose nothing by it. Some may be nil or closed already.
func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// feed returns the command's stdin. Nothing waits for the copying, since a command need not read its input.
func (s *streams) feed(input io.Reader) (*os.File, error) {
	if input == nil {
		return os.Open(os.DevNull)
	}
	read, write, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() {
		defer closeAll(write)
		for buffer := make([]byte, 32<<10); ; {
			n, err := input.Read(buffer)
			if _, refused := write.Write(buffer[:n]); refused != nil || errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				s.inputError.Store(&err)
				return
			}
		}
	}()
	return read, nil
}

func (o *output) open(spec Spec, live io.Writer) (commandEnd *os.File, err error) {
	if o.pipe, commandEnd, err = os.Pipe(); err != nil {
		return nil, err
	}
	o.live, o.kept.limit, o.done = live, spec.MaxOutput, make(chan struct{})
	if spec.Raw {
		spec.Secrets = nil
	}
	go func() {
		defer close(o.done)
		// Closing after a failed write passes the broken pipe on to the command.
		defer closeAll(o.pipe)
		mask := newMasker(o, spec.Secrets)
		if _, err := io.Copy(mask, struct{ io.Reader }{o.pipe}); err == nil {
			_ = mask.pass(nil, true) // Write keeps its own error.
		}
	}()
	return commandEnd, nil
}

func (o *output) Write(data []byte) (int, error) {
	o.mutex.Lock()
	abandoned := o.abandoned
	o.kept.add(data)
	o.mutex.Unlock()
	if o.live == nil || abandoned {
		return len(data), nil
	}
	o.writing.Store(true)
	defer o.writing.Store(false)
	n, err := o.live.Write(data)
	if err != nil && !errors.Is(err, syscall.EPIPE) { // A reader that has seen enough is no failure.
		o.mutex.Lock()
		o.liveError = err
		o.mutex.Unlock()
	}
	return n, err
}

// drain collects the rest of the output, after the tree has gone.
func (s *streams) drain(ctx context.Context) {
	closeAll(s.commandEnds[:]...)
	s.stdout.drain(ctx)
	s.stderr.drain(ctx)
}

// drain waits for a slow live writer, such as a pager, for as long as ctx lasts.
func (o *output) drain(ctx context.Context) {
	if o.pipe == nil {
		return
	}
	for ticks := 0; ticks < drainTicks; {
		select {
		case <-o.done:
			return
		case <-time.After(drainTick):
			if !o.writing.Load() || ctx.Err() != nil {
				ticks++
			}
		}
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.abandoned = true
	if o.writing.Load() {
		o.liveError = errors.New("nothing reads it")
	}
	go closeAll(o.pipe) // On Windows, closing can wait for the read that it interrupts.
}

func (s *streams) report(r *Result) {
	if r.Stdout = s.stdout.report(r); !r.Truncated {
		r.ParsedJSON = parseJSON(r.Stdout)
	}
	r.Stderr = s.stderr.report(r)
	if err := s.inputError.Load(); err != nil {
		r.Problems = append(r.Problems, problem.New(StreamFailed, "the command's input could not be read: %v", *err))
	}
}

func (o *output) report(r *Result) string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	r.Truncated = r.Truncated || o.abandoned || o.kept.truncated()
	if o.liveError != nil {
		r.Problems = append(r.Problems, problem.New(StreamFailed, "the command's output could not be passed on: %v", o.liveError))
	}
	return o.kept.text()
}
