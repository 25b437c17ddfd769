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
		save := checkpointAction{
			verb:      "save",
			pastTense: "saved",
			summary:   "copy the sandbox's files, home, git history and worktrees to a new folder",
			perform:   checkpoint.Save,
		}
		restore := checkpointAction{
			verb:      "restore",
			pastTense: "restored",
			summary:   "fill a new sandbox from a checkpoint, or from a plain folder of files",
			perform:   checkpoint.Restore,
		}
		return &command{
			name:     "checkpoint",
			summary:  "keep a sandbox's state, and give it to other sandboxes",
			examples: []string{"checkpoint save --sandbox /tmp/acceptance-2718281828 build/states/approved"},
			documents: map[string]any{
				"checkpoint":          checkpoint.Result{},
				"checkpoint-manifest": checkpoint.Manifest{},
			},
			handWritten: map[string]any{"worktrees": checkpoint.Worktrees{}},
			subcommands: []*command{save.command(), restore.command()},
		}
	})
}

// checkpointAction is what differs between `checkpoint save` and `checkpoint restore`.
type checkpointAction struct {
	verb      string
	pastTense string
	summary   string
	perform   func(box *sandbox.Sandbox, folder string) (checkpoint.Result, error)
}

func (a checkpointAction) command() *command {
	return &command{
		name:     a.verb,
		summary:  a.summary,
		examples: []string{"checkpoint " + a.verb + " --sandbox /tmp/acceptance-2718281828 build/states/approved"},
		flags: []urfave.Flag{
			&urfave.StringFlag{Name: "sandbox", Usage: "use the sandbox at `DIR`", TakesFile: true},
			formatFlag(),
		},
		required: []string{"sandbox"},
		operand:  operand{name: "FOLDER"},
		run:      a.run,
	}
}

func (a checkpointAction) run(in *invocation) error {
	box, err := sandbox.Open(in.String("sandbox"))
	if err != nil {
		return err
	}
	stopLiveness := in.printStillRunning(func() string { return "checkpoint " + a.verb })
	result, err := a.perform(box, in.Args().First())
	stopLiveness()
	if err != nil {
		return err
	}
	return in.show(result, func(w io.Writer) {
		for _, file := range result.Unchanged {
			fmt.Fprintf(w, "%s names the saved sandbox, and stays as it is: it is binary or tracked by git\n", file)
		}
		fmt.Fprintf(w, "%s %d files and links\n", a.pastTense, result.Entries)
	})
}
