package config

// Check is the "check" section.
type Check struct{}

func (*Check) complete(*Config) error { return nil }
