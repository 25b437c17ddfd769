package compat

import (
	"archive/zip"
	"compress/zlib"
	"encoding/base64"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

var (
	// localPath matches a path in a folder that tells machines apart. The data is made below /srv.
	localPath = regexp.MustCompile(`(?:^|[^\w.*}~-])(/(?:home|root|Users|tmp|var|private|opt|mnt|work|usr/lib)/[\w./-]*|[A-Z]:\\+\w{2,})`)
	// hostNames match the places in which a host is named: a URL, an e-mail address, and Allure's and JUnit's fields.
	hostNames = []*regexp.Regexp{
		regexp.MustCompile(`\b(?:https?|ssh|git)://([\w.-]+)`),
		regexp.MustCompile(`\w@([a-zA-Z][\w-]*(?:\.[a-z]+)?)`),
		regexp.MustCompile(`"name":\s*"host",\s*"value":\s*"([^"]*)"`),
		regexp.MustCompile(`hostname="([^"]*)"`),
	}
	neutralHosts = []string{"localhost", "example.org", "example.invalid", "schema.gradle.org", "www.w3.org"}

	// attachment matches what Cucumber's two JSON reports hold in base64.
	attachment = regexp.MustCompile(`"(?:body|data)":\s*"([A-Za-z0-9+/=]+)"`)
	gitObject  = regexp.MustCompile(`/objects/[0-9a-f]{2}/[0-9a-f]+$`)
)

func TestTheDataNamesNoMachine(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		for name, content := range testkit.Snapshot(t, r.dir) {
			scan(t, name, content)
		}
	})
}

// scan checks a file, or all that is packed in it.
func scan(t *testing.T, name, content string) {
	switch {
	case strings.HasSuffix(name, ".zip"):
		scanZip(t, name, content)
	case strings.HasSuffix(name, ".tar.gz"):
		scanTar(t, name, content)
	case strings.HasSuffix(name, ".pack"):
		t.Errorf("%s is a git pack, which this test cannot read: keep the objects loose", name)
	case gitObject.MatchString(name):
		stream, err := zlib.NewReader(strings.NewReader(content))
		testkit.Must(t, err)
		object, err := io.ReadAll(stream)
		testkit.Must(t, err)
		scanText(t, name, string(object))
	default:
		scanText(t, name, content)
	}
}

func scanZip(t *testing.T, name, content string) {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	testkit.Must(t, err)
	testkit.Must(t, fs.WalkDir(archive, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(archive, path)
		scan(t, name+": "+path, string(data))
		return err
	}))
}

func scanTar(t *testing.T, name, content string) {
	entries, err := readTar(content)
	testkit.Must(t, err)
	for _, entry := range entries {
		place := name + ": " + entry.Name
		if entry.Uname != "" || entry.Gname != "" {
			t.Errorf("%s names its owner, %s:%s", place, entry.Uname, entry.Gname)
		}
		scanText(t, place, entry.Linkname)
		scan(t, place, string(entry.content))
	}
}

func scanText(t *testing.T, name, text string) {
	if match := localPath.FindStringSubmatch(text); match != nil {
		t.Errorf("%s has the local path %s", name, match[1])
	}
	for _, pattern := range hostNames {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			if !slices.Contains(neutralHosts, match[1]) {
				t.Errorf("%s names the host %s", name, match[1])
			}
		}
	}
	for _, match := range attachment.FindAllStringSubmatch(text, -1) {
		if decoded, err := base64.StdEncoding.DecodeString(match[1]); err == nil {
			scanText(t, name+": an attachment", string(decoded))
		}
	}
}
