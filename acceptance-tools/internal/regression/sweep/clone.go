package sweep

import (
	"regexp"
	"strings"

	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// clone fills the sandbox's repository with one branch, or with the default one if branch is "", and runs the record's
// prepare commands there.
func (t *trial) clone(box *sandbox.Sandbox, repoRef, branch string) bool {
	t.secrets = append(t.secrets, credentials(repoRef)...)
	if !isRemote(repoRef) {
		repoRef = t.config.Path(repoRef)
	}
	if !t.allSucceed(box, "clone", "git", cloneCommands(repoRef, branch)) {
		return false
	}
	head, ok := t.run(box, step{check: "clone", subject: "git", argv: []string{"git", "rev-parse", "HEAD"}})
	t.commit = strings.TrimSpace(head.Stdout)
	if !ok {
		return false
	}
	return t.allSucceed(box, "prepare", "a prepare command", t.record.Prepare)
}

// isRemote reports whether repoRef is a URL or host:path. A single letter before the colon is a Windows drive.
func isRemote(repoRef string) bool {
	return regexp.MustCompile(`^[^/\\]{2,}:`).MatchString(repoRef)
}

// cloneCommands returns the git commands that fetch a branch and check it out. They fetch the full name of the branch,
// so neither a tag nor another branch can stand in. They add no remote, so the clone stores no credentials, and nothing
// can be pushed from it.
func cloneCommands(repoRef, branch string) [][]string {
	const fetched = "refs/remotes/origin/HEAD"
	wanted := "HEAD"
	checkout := []string{"git", "checkout", "--quiet", "--detach", fetched}
	if branch != "" {
		wanted = "refs/heads/" + branch
		checkout = []string{"git", "checkout", "--quiet", "--no-track", "-B", branch, fetched}
	}
	refspec := wanted + ":" + fetched
	fetch := []string{"git", "fetch", "--quiet", "--update-shallow", "--no-write-fetch-head", "--", repoRef, refspec}
	return [][]string{fetch, checkout}
}
