package setup

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

const (
	pinnedContent = "pinned"
	mavenLocation = "maven:com.shop.tools:binary:1.2.3:darwin-arm64@exe"
	mavenPath     = "/releases/com/shop/tools/binary/1.2.3/binary-1.2.3-darwin-arm64.exe"
	// password has what a shell, a URL or curl's configuration would take for its own.
	password = `p@ss:"w\o r$d'`
)

var pinnedDigest = fmt.Sprintf("%x", sha256.Sum256([]byte(pinnedContent)))

// pinning returns a runner of the pull request's job, whose pins have that location.
func pinning(t *testing.T, location string) *runner {
	t.Helper()
	r := newRunner(t, parse(t, testkit.Read(t, testkit.Repo(checkFile))).Jobs["acceptance-check"])
	r.install("jq", `exec '`+testkit.Tool(t, "jq")+`' "$@"`)
	const format = `{"binary": {"platforms": {"darwin-arm64": {"location": %q, "sha256": %q}}}}`
	testkit.Write(t, filepath.Join(r.workspace, "pins.json"), fmt.Sprintf(format, location, strings.ToUpper(pinnedDigest)))
	return r
}

const getBinary = "Get the pinned acceptance-tools"

// getsTheBinary runs the step, requires the pinned binary on the PATH, and returns the log.
func (r *runner) getsTheBinary() string {
	r.t.Helper()
	result := testkit.Succeed(r.t, r.step(getBinary))
	dir := strings.TrimSpace(testkit.Read(r.t, r.env["GITHUB_PATH"]))
	testkit.Equal(r.t, testkit.Read(r.t, dir+"/acceptance-tools"), pinnedContent)
	return result.Output()
}

// refusesTheBinary runs the step, requires that it fails and leaves the PATH alone, and returns the log.
func (r *runner) refusesTheBinary() string {
	r.t.Helper()
	result := testkit.Run(r.t, r.step(getBinary))
	testkit.Equal(r.t, result.Status, 1)
	testkit.Equal(r.t, testkit.Snapshot(r.t, r.temp)["path"], "")
	return result.Output()
}

func TestTheWorkflowsRunOnlyThePinnedBinary(t *testing.T) {
	byPath := pinning(t, "the binary")
	testkit.Write(t, filepath.Join(byPath.workspace, "the binary"), pinnedContent)
	byPath.getsTheBinary()
	pinning(t, "file://"+byPath.workspace+"/the%20binary").getsTheBinary()

	const anotherFile = "pins.json"
	testkit.Contains(t, pinning(t, anotherFile).refusesTheBinary(), pinnedDigest)
}

func TestEveryJobGetsTheBinaryInTheSameWay(t *testing.T) {
	want := parse(t, testkit.Read(t, testkit.Repo(checkFile))).Jobs["acceptance-check"].step(t, getBinary)
	jobs := parse(t, rendered(t, severalSuites())[nightlyFile]).Jobs
	testkit.Equal(t, jobs["acceptance-bdd"].step(t, getBinary), want)
	testkit.Equal(t, jobs["report"].step(t, getBinary), want)
}

// serve starts a server that has the content at mavenPath, for a request with exactly that Authorization header.
func serve(t *testing.T, authorization, content string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch {
		case request.Header.Get("Authorization") != authorization:
			w.WriteHeader(http.StatusUnauthorized)
		case request.URL.Path != mavenPath:
			w.WriteHeader(http.StatusNotFound)
		default:
			_, _ = io.WriteString(w, content)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func fromMaven(t *testing.T, url, username, secret string) *runner {
	t.Helper()
	r := pinning(t, mavenLocation)
	r.context["vars.ACCEPTANCE_MAVEN_URL"] = url
	r.context["secrets.ACCEPTANCE_MAVEN_USERNAME"] = username
	r.context["secrets.ACCEPTANCE_MAVEN_PASSWORD"] = secret
	return r
}

func TestTheBinaryComesFromAMavenRepository(t *testing.T) {
	fromMaven(t, serve(t, "", pinnedContent)+"/releases", "", "").getsTheBinary()
	fromMaven(t, serve(t, "Bearer token", pinnedContent)+"/releases/", "", "token").getsTheBinary()

	testkit.Contains(t, fromMaven(t, "", "", "").refusesTheBinary(), "set the variable ACCEPTANCE_MAVEN_URL")
	testkit.Contains(t, fromMaven(t, serve(t, "", "another")+"/releases", "", "").refusesTheBinary(), pinnedDigest)
	refusal := fromMaven(t, serve(t, "Bearer token", pinnedContent)+"/releases", "ci", password).refusesTheBinary()
	testkit.Contains(t, refusal, "401", "ACCEPTANCE_MAVEN_PASSWORD")
	testkit.Lacks(t, refusal, password)
}

func TestNoCommandLineOrLogHoldsTheCredentials(t *testing.T) {
	username := strings.Repeat("long", 20) // Base64 in lines would break the header.
	encoded := base64.StdEncoding.EncodeToString([]byte(username + ":" + password))
	r := fromMaven(t, serve(t, "Basic "+encoded, pinnedContent)+"/releases", username, password)
	for _, program := range []string{"curl", "openssl"} {
		installed, err := exec.LookPath(program)
		testkit.Must(t, err)
		r.install(program, `printf '%s\n' "$*" >>"$RUNNER_TEMP/commands"; exec '`+installed+`' "$@"`)
	}
	log := r.getsTheBinary()
	commands := testkit.Read(t, r.temp+"/commands")
	testkit.Contains(t, commands, mavenPath, "base64")
	testkit.Lacks(t, commands+log, username, password, encoded)
}

func TestTheCredentialsGoOnlyToTheMavenRepository(t *testing.T) {
	storage := serve(t, "", pinnedContent) + mavenPath
	repository := httptest.NewServer(http.RedirectHandler(storage, http.StatusFound))
	defer repository.Close()
	fromMaven(t, repository.URL, "ci", password).getsTheBinary()

	byURL := pinning(t, storage)
	byURL.context["secrets.ACCEPTANCE_MAVEN_PASSWORD"] = password
	byURL.getsTheBinary()
}
