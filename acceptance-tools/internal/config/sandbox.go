package config

// Sandbox is the "sandbox" section.
type Sandbox struct{}

func (*Sandbox) complete(*Config) error { return nil }
