package process

import (
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"

	"acceptance/acceptance-tools/internal/base/problem"
)

const inputBufferSize = 32 << 10

// streams owns the pipes of one command, so that no descendant can keep the caller waiting by holding one.
type streams struct {
	commandEnds stdio
	stdout      *output
	// stderr is nil under Spec.MergeStderr.
	stderr *output
	// inputError is set if reading Spec.Stdin failed.
	inputError atomic.Pointer[error]
}

// openStreams makes the command's pipes, and starts the goroutines that serve them.
func openStreams(spec Spec) (*streams, error) {
	s := &streams{}
	if err := s.open(spec); err != nil {
		s.commandEnds.close() // That also ends the goroutines that have started.
		return nil, err
	}
	return s, nil
}

func (s *streams) open(spec Spec) (err error) {
	secrets := spec.Secrets
	if spec.Raw {
		secrets = nil
	}
	s.commandEnds.stdin, err = s.openInput(spec.Stdin)
	if err != nil {
		return err
	}
	s.stdout, s.commandEnds.stdout, err = openOutput(spec.Stdout, spec.MaxOutput, secrets)
	if err != nil {
		return err
	}
	if spec.MergeStderr {
		s.commandEnds.stderr = s.commandEnds.stdout
		return nil
	}
	s.stderr, s.commandEnds.stderr, err = openOutput(spec.Stderr, spec.MaxOutput, secrets)
	return err
}

// openInput returns the command's stdin. Nothing waits for the copying, since a command need not read its input.
func (s *streams) openInput(input io.Reader) (*os.File, error) {
	if input == nil {
		return os.Open(os.DevNull)
	}
	commandEnd, pipe, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() {
		defer closeAll(pipe)
		if err := copyInput(pipe, input); err != nil {
			s.inputError.Store(&err)
		}
	}()
	return commandEnd, nil
}

// copyInput is like io.Copy, but returns only a failure to read.
func copyInput(pipe io.Writer, input io.Reader) error {
	buffer := make([]byte, inputBufferSize)
	for {
		count, readErr := input.Read(buffer)
		if _, err := pipe.Write(buffer[:count]); err != nil {
			return nil //nolint:nilerr // The command has closed its stdin, as it may.
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}

// drain collects the rest of the output, after the tree has gone.
func (s *streams) drain(ctx context.Context) {
	s.commandEnds.close()
	s.stdout.drain(ctx)
	if s.stderr != nil {
		s.stderr.drain(ctx)
	}
}

// addTo puts the output into result, with a problem for each stream that failed.
func (s *streams) addTo(result *Result) {
	stdout := s.stdout.collected()
	var stderr collectedOutput
	if s.stderr != nil {
		stderr = s.stderr.collected()
	}
	result.Stdout = stdout.text
	result.Stderr = stderr.text
	result.Truncated = stdout.truncated || stderr.truncated
	if !stdout.truncated {
		result.ParsedJSON = parseJSON(stdout.text)
	}

	for _, err := range []error{stdout.liveError, stderr.liveError} {
		if err != nil {
			failure := problem.New(StreamFailed, "the command's output could not be passed on: %v", err)
			result.Problems = append(result.Problems, failure)
		}
	}
	if err := s.inputError.Load(); err != nil {
		failure := problem.New(StreamFailed, "the command's input could not be read: %v", *err)
		result.Problems = append(result.Problems, failure)
	}
}

// closeAll closes files that lose nothing by it, such as pipes. Some may be nil or closed already.
func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
