package evidence

import (
	"context"
	"runtime"
	"time"

	"github.com/shirou/gopsutil/v4/host"
	"github.com/shirou/gopsutil/v4/mem"
)

// factTimeout is how long one fact about the machine may take to read.
const factTimeout = 3 * time.Second

func observeHost() Host {
	system := readOrZero(factTimeout, readPlatform)
	return Host{
		Platform:        system.name,
		PlatformVersion: system.version,
		Kernel:          readOrZero(factTimeout, host.KernelVersionWithContext),
		Arch:            runtime.GOARCH,
		CPUs:            runtime.NumCPU(), // Importing gopsutil's cpu package would slow the start of every command.
		MemoryBytes:     readOrZero(factTimeout, readTotalMemory),
	}
}

type platform struct {
	name, version string
}

func readPlatform(ctx context.Context) (platform, error) {
	name, _, version, err := host.PlatformInformationWithContext(ctx)
	return platform{name: name, version: version}, err
}

func readTotalMemory(ctx context.Context) (uint64, error) {
	memory, err := mem.VirtualMemoryWithContext(ctx)
	if err != nil {
		return 0, err
	}
	return memory.Total, nil
}

// readOrZero returns what read finds, or the zero value if read fails, panics or hangs. A fact about the machine is
// never a reason to lose the evidence.
func readOrZero[T any](timeout time.Duration, read func(context.Context) (T, error)) T {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var zero T
	found := make(chan T, 1)
	go func() {
		defer func() {
			if recover() != nil {
				found <- zero
			}
		}()
		value, err := read(ctx)
		if err != nil {
			value = zero
		}
		found <- value
	}()
	select {
	case value := <-found:
		return value
	case <-ctx.Done():
		return zero
	}
}
