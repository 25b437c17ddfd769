package config

import (
	"cmp"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

// DefaultRegressionDir is where the records are unless the file says otherwise.
const DefaultRegressionDir = "tests/regression"

const defaultRecordTimeout = "10m"

// Regression is the "regression" section: the standing checks.
type Regression struct {
	// Dir is the git-tracked folder of the records.
	Dir string `json:"dir,omitempty"`
	// PassEnv names further variables that pass into the checks' sandboxes, for private clones and package mirrors.
	PassEnv []string `json:"pass_env,omitempty"`
	// Timeout is how long a record may take unless it says otherwise, such as "10m".
	Timeout string `json:"timeout,omitempty"`
}

func (r *Regression) complete(c *Config) error {
	r.Dir = c.Path(cmp.Or(r.Dir, DefaultRegressionDir))
	r.Timeout = cmp.Or(r.Timeout, defaultRecordTimeout)
	if limit, err := time.ParseDuration(r.Timeout); err != nil || limit <= 0 {
		return problem.New(BadConfig, `%q is not a time such as "90s" or "10m"`, r.Timeout).At("regression.timeout")
	}
	return nil
}
