package config

// Regression is the "regression" section.
type Regression struct{}

func (*Regression) complete(*Config) error { return nil }
