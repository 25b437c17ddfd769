package evidence

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/host"
	"github.com/shirou/gopsutil/v4/mem"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/setup/wheel"
)

const factLimit = 3 * time.Second

// Observe finds out the commit of the repository at dir, the CI run and the machine. The bundle at root does not
// make the repository dirty.
func Observe(dir, root string) Subject {
	s := Subject{Commit: Unknown, Dirty: true, CLIVersion: Unknown, OS: runtime.GOOS}
	machine := make(chan Host, 1)
	go func() { machine <- observeHost() }()
	git := func(args ...string) (string, bool) {
		output, err := exec.Command("git", append([]string{"-C", dir, "--no-optional-locks"}, args...)...).Output()
		return strings.TrimSpace(string(output)), err == nil
	}
	if found, ok := git("rev-parse", "HEAD", "--show-cdup"); ok {
		commit, up, _ := strings.Cut(found, "\n")
		status := []string{"status", "--porcelain", "--", ":/"}
		quick := pass.Pass{Name: config.QuickPass}.Root(root)
		for _, own := range []string{root, lockOf(root), quick, lockOf(quick)} {
			if inside := files.Relative(filepath.Join(dir, up), own); filepath.IsLocal(inside) {
				status = append(status, ":(top,exclude,literal)"+inside)
			}
		}
		changes, ok := git(status...)
		s.Commit, s.Dirty = commit, changes != "" || !ok
	}
	if id := os.Getenv("GITHUB_RUN_ID"); id != "" {
		s.RunID = id + "-" + cmp.Or(os.Getenv("GITHUB_RUN_ATTEMPT"), "1")
		if server, repository := os.Getenv("GITHUB_SERVER_URL"), os.Getenv("GITHUB_REPOSITORY"); server != "" && repository != "" {
			s.RunURL = server + "/" + repository + "/actions/runs/" + id
		}
	}
	s.Host = <-machine
	return s
}

// Identify names the CLI under test: by its wheel's metadata and checksum if there is one, else by version.
func (s *Subject) Identify(wheelFile, version string) error {
	s.CLIVersion = cmp.Or(version, Unknown)
	if wheelFile == "" {
		return nil
	}
	info, err := wheel.Read(wheelFile)
	s.CLIVersion, s.CLISHA256 = cmp.Or(info.Version, Unknown), info.SHA256
	return err
}

func observeHost() Host {
	system := fact(factLimit, func(ctx context.Context) ([2]string, error) {
		platform, _, version, err := host.PlatformInformationWithContext(ctx)
		return [2]string{platform, version}, err
	})
	return Host{
		Platform: system[0], PlatformVersion: system[1], Arch: runtime.GOARCH,
		Kernel: fact(factLimit, host.KernelVersionWithContext),
		CPUs:   runtime.NumCPU(), // Importing gopsutil's cpu package would slow the start of every command.
		MemoryBytes: fact(factLimit, func(ctx context.Context) (uint64, error) {
			memory, err := mem.VirtualMemoryWithContext(ctx)
			return cmp.Or(memory, &mem.VirtualMemoryStat{}).Total, err
		}),
	}
}

// fact returns what read finds, or the zero value if it fails, panics or hangs: no fact is worth the evidence.
func fact[T any](limit time.Duration, read func(context.Context) (T, error)) (value T) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	found := make(chan T, 1)
	go func() {
		defer close(found)
		defer func() { _ = recover() }()
		if value, err := read(ctx); err == nil {
			found <- value
		}
	}()
	select {
	case value = <-found:
	case <-ctx.Done():
	}
	return value
}
