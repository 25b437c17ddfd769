package pins

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Comparison is the result of comparing a repository with its pins.
type Comparison struct {
	SchemaVersion int  `json:"schema_version"`
	OK            bool `json:"ok"`
	// Compared are the uses whose value could be read, whether it agrees or not.
	Compared []Use `json:"compared"`
	// Computed are the uses whose value is only known when they run. They do not count as compared.
	Computed []Use             `json:"computed"`
	Problems []problem.Problem `json:"problems"`
}

// Use is a place that names something pinned.
type Use struct {
	Pin   string `json:"pin"`
	Place string `json:"place"`
	Value string `json:"value"`
}

// Check compares the pins file at path with the builds and workflows in and below its folder, and with those of its
// binaries that are on disk. A file is skipped if it or a folder above it matches one of the exclude patterns.
func Check(path string, exclude []string) (Comparison, error) {
	pins, err := Load(path)
	if err != nil {
		return Comparison{}, err
	}
	c := Comparison{SchemaVersion: jsondoc.Version, Compared: []Use{}, Computed: []Use{}, Problems: []problem.Problem{}}
	if err := c.compareFolder(filepath.Dir(path), exclude, pins.rules()); err != nil {
		return Comparison{}, err
	}
	if len(c.Compared) == 0 {
		nothing := problem.New(NothingCompared, "no build or workflow names a version that is pinned").
			At(files.Display(path)).WithHint("%s belongs at the top of the repository", FileName)
		c.Problems = append(c.Problems, nothing)
	}
	if err := c.compareBinaries(path, pins.Binary); err != nil {
		return Comparison{}, err
	}
	c.OK = len(c.Problems) == 0
	return c, nil
}

// compareFolder compares every file in and below dir, except those in outputs and other people's code.
func (c *Comparison) compareFolder(dir string, exclude []string, rules []rule) error {
	ignoredFolders := []string{".git", ".gradle", ".venv", "build", "node_modules", "testdata", "vendor"}
	return fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		excluded := slices.Contains(exclude, file) || nameMatches(file, exclude...)
		if entry.IsDir() {
			if excluded || nameMatches(file, ignoredFolders...) {
				return fs.SkipDir
			}
			return nil
		}
		if excluded {
			return nil
		}
		return c.compareFile(dir, file, rules)
	})
}

// compareFile compares the uses in one file, whose path starts at dir. It reads the file only if a rule applies.
func (c *Comparison) compareFile(dir, file string, rules []rule) error {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !r.appliesTo(file) })
	if len(rules) == 0 {
		return nil
	}
	path := filepath.Join(dir, file)
	data, err := files.ReadText(path)
	if err != nil {
		return err
	}
	text := withoutComments(file, string(data))
	for _, rule := range rules {
		for _, use := range rule.findUses(text) {
			at := place{file: files.Display(path), line: use.line}
			values := literalValues(file, use.text)
			if len(values) == 0 {
				c.Computed = append(c.Computed, Use{Pin: rule.pin.name, Place: at.String(), Value: use.text})
			}
			for _, value := range values {
				c.compare(rule.pin, at, value)
			}
		}
	}
	return nil
}

// compareBinaries compares the checksums of the release's binaries that are on disk.
func (c *Comparison) compareBinaries(pinsFile string, release Binary) error {
	for _, platform := range Platforms() {
		build, ok := release.Platforms[platform]
		if !ok || build.IsURL() {
			continue
		}
		path := build.Path(pinsFile)
		digest, err := files.Digest(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		checksum := pin{name: "binary.platforms." + platform, value: build.SHA256}
		c.compare(checksum, place{file: files.Display(path)}, digest)
	}
	return nil
}

// compare records a use, and a Drift problem if its value is not the pinned one.
func (c *Comparison) compare(pinned pin, at place, value string) {
	c.Compared = append(c.Compared, Use{Pin: pinned.name, Place: at.String(), Value: value})
	if pinned.allows(value) {
		return
	}
	drift := problem.New(Drift, "%s is %s here, but pinned as %s", pinned.name, value, pinned.value)
	c.Problems = append(c.Problems, at.locate(drift))
}

// place is a line of a file, or the whole file if line is 0.
type place struct {
	file string
	line int
}

func (at place) String() string {
	if at.line == 0 {
		return at.file
	}
	return fmt.Sprintf("%s:%d", at.file, at.line)
}

// locate returns p with this as its place.
func (at place) locate(p problem.Problem) problem.Problem {
	if at.line == 0 {
		return p.At(at.file)
	}
	return p.AtLine(at.file, at.line)
}
