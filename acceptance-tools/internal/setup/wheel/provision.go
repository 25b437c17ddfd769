package wheel

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Codes of the problems that Provision gives, beside BadWheel.
const (
	ForeignFolder = "FOREIGN_FOLDER"
	InstallFailed = "INSTALL_FAILED"
)

const (
	// lockName marks a folder as the tool's own, and is held while the folder changes.
	lockName = ".acceptance-tools-venv"
	// receiptName is written last, so only a whole installation has one.
	receiptName = "provisioned.json"
)

// Request says what to install, and where.
type Request struct {
	Wheel string
	Into  string
	// Requirements is a pip requirements file with hashes. Without one, pip resolves the dependencies.
	Requirements string
	// Python is the interpreter, by default the one on the PATH.
	Python string
}

// Venv is a virtual environment that holds the wheel.
type Venv struct {
	SchemaVersion int  `json:"schema_version"`
	Wheel         Info `json:"wheel"`
	// Bin is the folder of the wheel's commands.
	Bin string `json:"bin"`
	// Reused says that the folder held this very installation already.
	Reused bool `json:"reused"`
}

// receipt is all that an installation depends on. A venv's scripts name its folder, so a moved one is stale.
type receipt struct {
	Wheel        string `json:"wheel_sha256"`
	Requirements string `json:"requirements_sha256"`
	Python       string `json:"python"`
	Folder       string `json:"folder"`
}

// Provision installs the wheel file, unless the folder holds the same bytes with the same requirements already. It
// replaces only a folder that is empty or that it made.
func Provision(ctx context.Context, request Request, progress io.Writer) (Venv, error) {
	info, err := Read(request.Wheel)
	if err != nil {
		return Venv{}, err
	}
	want, err := request.receipt(info)
	if err != nil {
		return Venv{}, err
	}
	lock, err := claim(want.Folder)
	if err != nil {
		return Venv{}, err
	}
	defer func() { _ = lock.Unlock() }() // The end of the process releases it too.

	venv := Venv{SchemaVersion: jsondoc.Version, Wheel: info, Bin: files.Display(binDir(want.Folder))}
	if venv.Reused = want.holds(); venv.Reused {
		return venv, nil
	}
	fmt.Fprintf(progress, "installing %s %s into %s\n", info.Name, info.Version, files.Display(want.Folder))
	if err := request.install(ctx, want); err != nil {
		return Venv{}, err
	}
	return venv, jsondoc.Write(filepath.Join(want.Folder, receiptName), want)
}

func (r Request) receipt(info Info) (receipt, error) {
	folder, err := filepath.Abs(r.Into)
	want := receipt{Wheel: info.SHA256, Python: cmp.Or(r.Python, byOS("python3", "python")), Folder: folder}
	if err == nil && r.Requirements != "" {
		want.Requirements, err = files.Digest(r.Requirements)
	}
	return want, err
}

func (want receipt) holds() bool {
	var have receipt
	if jsondoc.Read(filepath.Join(want.Folder, receiptName), &have) != nil || have != want {
		return false
	}
	_, err := exec.LookPath(filepath.Join(binDir(want.Folder), "python")) // Gone with the interpreter it links to.
	return err == nil
}

func claim(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == lockName }) {
		return nil, problem.New(ForeignFolder, "the folder holds files, and provision did not make it").
			At(files.Display(folder)).WithHint("name a new or empty folder")
	}
	lock := flock.New(filepath.Join(folder, lockName))
	return lock, lock.Lock()
}

func (r Request) install(ctx context.Context, want receipt) error {
	if err := empty(want.Folder); err != nil {
		return err
	}
	file, err := filepath.Abs(r.Wheel) // Absolute, so that pip cannot take it for a name or an option.
	if err != nil {
		return err
	}
	pip := []string{filepath.Join(binDir(want.Folder), "python"), "-I", "-m", "pip", "--disable-pip-version-check", "--no-input"}
	// A sandbox may not write to the venv, so bytecode is compiled now or never.
	install := slices.Concat(pip, []string{"install", "--compile", "--no-user"})
	steps := [][]string{{want.Python, "-I", "-m", "venv", want.Folder}}
	if r.Requirements == "" {
		steps = append(steps, slices.Concat(install, []string{file}))
	} else {
		steps = append(steps,
			slices.Concat(install, []string{"--require-hashes", "--no-deps", "--requirement", r.Requirements}),
			slices.Concat(install, []string{"--no-index", "--no-deps", "--force-reinstall", file}),
			slices.Concat(pip, []string{"check"}))
	}
	for _, argv := range steps {
		if output, err := exec.CommandContext(ctx, argv[0], argv[1:]...).CombinedOutput(); err != nil {
			return problem.New(InstallFailed, "`%s`: %v\n%s", strings.Join(argv, " "), err, bytes.TrimSpace(output))
		}
	}
	return nil
}

// empty removes all but the lock, the receipt first.
func empty(folder string) error {
	if err := os.RemoveAll(filepath.Join(folder, receiptName)); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if err == nil && entry.Name() != lockName {
			err = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
	return err
}

func binDir(folder string) string {
	return filepath.Join(folder, byOS("bin", "Scripts"))
}

func byOS(unix, windows string) string {
	if runtime.GOOS == "windows" {
		return windows
	}
	return unix
}
