package cli

import (
	"fmt"
	"io"
	"runtime"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/version"
)

// Build says which binary this is.
type Build struct {
	SchemaVersion int    `json:"schema_version"`
	Version       string `json:"version"`
	Go            string `json:"go"`
	OS            string `json:"os"`
	Arch          string `json:"arch"`
}

func init() {
	register(func() *command {
		return &command{
			name: "version", summary: "print the release and platform of this binary",
			examples:  []string{"version --format json"},
			flags:     []urfave.Flag{formatFlag()},
			documents: map[string]any{"version": Build{}},
			run:       printVersion,
		}
	})
}

func printVersion(in *invocation) error {
	build := Build{
		SchemaVersion: jsondoc.Version,
		Version:       version.Number(),
		Go:            runtime.Version(),
		OS:            runtime.GOOS,
		Arch:          runtime.GOARCH,
	}
	return in.show(build, func(w io.Writer) {
		fmt.Fprintf(w, "%s %s (%s, %s-%s)\n", program, build.Version, build.Go, build.OS, build.Arch)
	})
}
