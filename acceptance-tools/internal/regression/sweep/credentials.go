package sweep

import (
	"net/url"
	"regexp"
	"strings"
)

// credentialsIn returns the credentials of every URL in a command line.
func credentialsIn(command string) []string {
	schemeAndUser := regexp.MustCompile(`\w[\w+]*://[^/\s]*@`) // As in https://bot:token@
	var secrets []string
	for _, startOfURL := range schemeAndUser.FindAllString(command, -1) {
		secrets = append(secrets, credentials(startOfURL)...)
	}
	return secrets
}

// credentials returns the secret parts of a repository's URL, as written and decoded. It does not parse the URL: one
// that is malformed holds the same secrets, and git's complaint would quote them.
func credentials(repoRef string) []string {
	var written []string
	if match := regexp.MustCompile(`^(\w[\w+]*)://(.*)@`).FindStringSubmatch(repoRef); match != nil {
		scheme, userAndPassword := match[1], match[2]
		user, password, _ := strings.Cut(userAndPassword, ":")
		written = append(written, password)
		if scheme != "ssh" { // Over HTTP, a token often stands as the user.
			written = append(written, userAndPassword, user)
		}
	}
	if _, query, ok := strings.Cut(repoRef, "?"); ok {
		written = append(written, query)
	}
	var decoded []string
	for _, secret := range written {
		if plain, err := url.PathUnescape(secret); err == nil && plain != secret {
			decoded = append(decoded, plain)
		}
	}
	return append(written, decoded...)
}
