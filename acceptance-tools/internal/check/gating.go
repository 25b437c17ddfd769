package check

import (
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/scenario"
)

func gating(*config.Config) (func(*scenario.Scenario) bool, error) {
	return func(s *scenario.Scenario) bool { return !s.Wip() && !s.Manual() }, nil
}
