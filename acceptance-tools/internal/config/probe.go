package config

// Probe is the "probe" section.
type Probe struct{}

func (*Probe) complete(*Config) error { return nil }
