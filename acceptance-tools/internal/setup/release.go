package setup

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/setup/pins"
)

// mavenCopy is where a repository keeps the plugin and the client. They are small, and need no server there.
const mavenCopy = "gradle/acceptance-tools"

// addRelease adds the release's pins, as they must read in dir, and the Maven repository that lies beside them.
func addRelease(d *draft, pinsFile, dir string, result *Result) (pins.Pins, error) {
	release, err := pins.Load(pinsFile)
	if err != nil {
		return release, err
	}
	if len(release.Binary.Platforms) == 0 || release.Binary.Version == "" || release.JDK == "" || release.Gradle.Version == "" {
		return release, problem.New(pins.BadPins, "these are not a release's pins, which name the binaries, the JDK and Gradle").
			At(files.Display(pinsFile)).WithHint("give the pins.json that came with the release")
	}
	outside := false
	for platform, build := range release.Binary.Platforms {
		if !build.IsURL() {
			build.Location = files.Relative(dir, build.Path(pinsFile))
			release.Binary.Platforms[platform] = build
			outside = outside || !filepath.IsLocal(build.Location)
		}
	}
	if outside {
		result.note("pins.json locates the binaries outside this repository, where CI will not find them. Publish them, and make each location a URL.")
	}
	d.document(pins.FileName, release.ForConsumers())

	err = addMaven(d, os.DirFS(filepath.Join(filepath.Dir(pinsFile), "maven")), release.Binary.Version)
	if errors.Is(err, fs.ErrNotExist) {
		result.note("There is no maven folder beside the release's pins. Copy the release's to " + mavenCopy + ".")
		err = nil
	}
	return release, err
}

func addMaven(d *draft, maven fs.FS, version string) error {
	d.add(mavenCopy+"/.gitignore", "!*.jar\n", nil)
	return fs.WalkDir(maven, ".", func(file string, _ fs.DirEntry, err error) error {
		if err == nil && path.Base(path.Dir(file)) == version && slices.Contains([]string{".jar", ".pom", ".module"}, path.Ext(file)) {
			content, err := fs.ReadFile(maven, file)
			d.add(path.Join(mavenCopy, file), string(content), err)
		}
		return err
	})
}
