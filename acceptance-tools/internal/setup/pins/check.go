package pins

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Comparison is the result of holding a repository against its pins.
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
// binaries that are on disk. A file is passed over if it or a folder above it matches one of the exclude patterns.
func Check(path string, exclude []string) (Comparison, error) {
	pins, err := Load(path)
	if err != nil {
		return Comparison{}, err
	}
	c := Comparison{SchemaVersion: jsondoc.Version, Compared: []Use{}, Computed: []Use{}, Problems: []problem.Problem{}}
	rules := slices.DeleteFunc(pins.rules(), func(r rule) bool { return r.pinned == "" })
	dir := filepath.Dir(path)
	err = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		switch skipped := named(exclude...)(file) || slices.Contains(exclude, file); {
		case err != nil:
			return err
		case entry.IsDir() && (skipped || named(".git", ".gradle", ".venv", "build", "node_modules", "testdata", "vendor")(file)):
			return fs.SkipDir
		case entry.IsDir() || skipped:
			return nil
		}
		return c.file(filepath.Join(dir, file), file, rules)
	})
	if err != nil {
		return Comparison{}, err
	}
	if len(c.Compared) == 0 {
		c.Problems = append(c.Problems, problem.New(NothingCompared, "no build or workflow names a version that is pinned").
			At(files.Display(path)).WithHint("%s belongs at the top of the repository", FileName))
	}
	err = c.binaries(path, pins.Binary)
	c.OK = len(c.Problems) == 0
	return c, err
}

func (c *Comparison) file(path, name string, rules []rule) error {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !r.in(name) })
	if len(rules) == 0 {
		return nil
	}
	data, err := files.ReadText(path)
	if err != nil {
		return err
	}
	text := withoutComments(name, string(data))
	for _, r := range rules {
		for _, match := range regexp.MustCompile(r.pattern).FindAllStringSubmatchIndex(text, -1) {
			place := fmt.Sprintf("%s:%d", files.Display(path), 1+strings.Count(text[:match[2]], "\n"))
			use := text[match[2]:match[3]]
			found := values(use, isWorkflow(name))
			if len(found) == 0 {
				c.Computed = append(c.Computed, Use{r.pin, place, use})
			}
			for _, value := range found {
				c.compare(r, place, value)
			}
		}
	}
	return nil
}

func (c *Comparison) binaries(pinsFile string, release Binary) error {
	for _, platform := range Platforms() {
		build, ok := release.Platforms[platform]
		if !ok || build.IsURL() {
			continue
		}
		digest, err := files.Digest(build.Path(pinsFile))
		if err == nil {
			c.compare(rule{pin: "binary.platforms." + platform, pinned: build.SHA256}, files.Display(build.Path(pinsFile)), digest)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (c *Comparison) compare(r rule, place, value string) {
	c.Compared = append(c.Compared, Use{r.pin, place, value})
	if !r.agrees(value) {
		c.Problems = append(c.Problems, problem.New(Drift, "%s is %s here, but pinned as %s", r.pin, value, r.pinned).At(place))
	}
}
