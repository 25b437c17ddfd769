package cli

import (
	"fmt"
	"io"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/driver/checkpoint"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

func init() {
	register(func() *command {
		return &command{
			name: "checkpoint", summary: "keep a sandbox's state, and give it to other sandboxes",
			examples:    []string{"checkpoint save --sandbox /tmp/acceptance-2718281828 build/states/approved"},
			documents:   map[string]any{"checkpoint": checkpoint.Result{}, "checkpoint-manifest": checkpoint.Manifest{}},
			handWritten: map[string]any{"worktrees": checkpoint.Worktrees{}},
			subcommands: []*command{
				checkpointCommand("save", "copy the sandbox's files, home, git history and worktrees to a new folder", checkpoint.Save),
				checkpointCommand("restore", "fill a new sandbox from a checkpoint, or from a plain folder of files", checkpoint.Restore),
			},
		}
	})
}

func checkpointCommand(name, summary string, act func(*sandbox.Sandbox, string) (checkpoint.Result, error)) *command {
	return &command{
		name: name, summary: summary, operands: "FOLDER",
		examples: []string{"checkpoint " + name + " --sandbox /tmp/acceptance-2718281828 build/states/approved"},
		flags:    []urfave.Flag{&urfave.StringFlag{Name: "sandbox", Usage: "use the sandbox at `DIR`", TakesFile: true}, formatFlag()},
		required: []string{"sandbox"},
		run: func(in *invocation) error {
			box, err := sandbox.Open(in.String("sandbox"))
			if err != nil {
				return err
			}
			stop := in.liveness(func() string { return "checkpoint " + name })
			result, err := act(box, in.Args().First())
			if stop(); err != nil {
				return err
			}
			return in.show(result, func(w io.Writer) {
				for _, file := range result.Unchanged {
					fmt.Fprintf(w, "%s names the saved sandbox, and stays as it is: it is binary or tracked by git\n", file)
				}
				fmt.Fprintf(w, "%sd %d files and links\n", name, result.Entries)
			})
		},
	}
}
