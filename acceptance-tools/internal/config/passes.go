package config

// Passes are the passes declared beside gating and wip, by name.
type Passes map[string]Pass

// Pass is a declared pass.
type Pass struct {
	// Tags is the Cucumber tag expression that selects the pass's scenarios.
	Tags string `json:"tags"`
	// Gates makes a failing scenario, or the lack of any, fail the build.
	Gates bool `json:"gates,omitempty"`
}

func (*Passes) complete(*Config) error { return nil }
