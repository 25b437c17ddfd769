package sweep

import (
	"net/url"
	"regexp"
	"strings"

	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// clone fills the sandbox's repository with one branch, or with the default one if branch is "", and prepares it.
// It fetches the full name of the branch, so neither a tag nor another branch can stand in. The clone has no remote:
// it stores no credentials, and nothing can be pushed from it.
func (t *trial) clone(box *sandbox.Sandbox, repoRef, branch string) bool {
	t.secrets = append(t.secrets, credentials(repoRef)...)
	if !regexp.MustCompile(`^[^/\\]{2,}:`).MatchString(repoRef) { // Neither a URL nor host:path.
		repoRef = t.config.Path(repoRef)
	}
	const fetched = "refs/remotes/origin/HEAD"
	source, checkout := "HEAD", []string{"git", "checkout", "--quiet", "--detach", fetched}
	if branch != "" {
		source, checkout = "refs/heads/"+branch, []string{"git", "checkout", "--quiet", "--no-track", "-B", branch, fetched}
	}
	fetch := []string{"git", "fetch", "--quiet", "--update-shallow", "--no-write-fetch-head", "--", repoRef, source + ":" + fetched}
	if !t.all(box, "clone", "git", [][]string{fetch, checkout}) {
		return false
	}
	commit, ok := t.run(box, step{check: "clone", role: "git", argv: []string{"git", "rev-parse", "HEAD"}})
	t.commit = strings.TrimSpace(commit.Stdout)
	return ok && t.all(box, "prepare", "a prepare command", t.record.Prepare)
}

// credentialsIn returns those of every URL in a command.
func credentialsIn(command string) (secrets []string) {
	for _, start := range regexp.MustCompile(`\w[\w+]*://[^/\s]*@`).FindAllString(command, -1) {
		secrets = append(secrets, credentials(start)...)
	}
	return secrets
}

// credentials returns the secret parts of a repository's URL, as written and decoded. It does not parse the URL: one
// that is malformed holds the same secrets, and git's complaint would quote them.
func credentials(repoRef string) (secrets []string) {
	if match := regexp.MustCompile(`^(\w[\w+]*)://(.*)@`).FindStringSubmatch(repoRef); match != nil {
		user, password, _ := strings.Cut(match[2], ":")
		secrets = append(secrets, password)
		if match[1] != "ssh" { // Over HTTP, a token often stands as the user.
			secrets = append(secrets, match[2], user)
		}
	}
	if _, query, ok := strings.Cut(repoRef, "?"); ok {
		secrets = append(secrets, query)
	}
	for _, secret := range secrets {
		if decoded, err := url.PathUnescape(secret); err == nil && decoded != secret {
			secrets = append(secrets, decoded)
		}
	}
	return secrets
}
