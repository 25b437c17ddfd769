package check

import (
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// checkBinding reports what is wrong with the definitions, and with the steps that they should bind.
func (c *checker) checkBinding() {
	c.reportFaults(c.glue.Faults)
	for _, d := range c.glue.Ignored {
		if !(d.IgnoredBecause == glue.OutsideGlue) {
			c.report(d.Path, d.Position, problem.New(IgnoredDefinition, "Cucumber ignores %s: %s", d, d.IgnoredBecause))
		}
	}
	if c.checkAnyDefinition() && c.fails(NoStepDefinitions) {
		return
	}
	set := binding.Compile(c.glue.Definitions, c.glue.Types)
	uses := set.Bind(c.suite.Features)
	c.reportFaults(set.Faults)
	used := c.checkSteps(set, uses, c.checkTypes(set))
	if len(c.suite.Faults) > 0 || len(c.suite.Scenarios) == 0 {
		return // What would use a definition is not known.
	}
	for _, d := range set.Definitions {
		if !used[d] && !d.Faulty && d.DuplicateOf == nil {
			c.report(d.Path, d.Position, problem.New(UnusedDefinition, "no scenario uses %s", d))
		}
	}
}

// checkAnyDefinition reports whether there is plainly no definition at all.
func (c *checker) checkAnyDefinition() (none bool) {
	if len(c.glue.Definitions)+len(c.glue.Faults) > 0 || slices.ContainsFunc(c.glue.Ignored, func(d *glue.Definition) bool { return !(d.IgnoredBecause == glue.OutsideGlue) }) {
		return false
	}
	if len(c.stepFolders) < len(c.config.Steps) {
		return true // The missing folder has been reported.
	}
	mistake := problem.New(NoStepDefinitions, "no Java source here defines a step").WithHint("%s", folderHint(NoStepDefinitions))
	if len(c.glue.Ignored) > 0 {
		mistake = problem.New(NoStepDefinitions, "no step is defined in the glue %s", strings.Join(c.config.Glue, ", ")).
			WithHint("%s is outside it", c.glue.Ignored[0].Owner)
	}
	c.report(c.stepFolders[0], whole, mistake)
	return true
}

// checkTypes reports the definitions that use a parameter type outside the allowed set, and returns those whose
// findings already fail the check for all the steps that they match.
func (c *checker) checkTypes(set *binding.Set) (condemned map[*binding.Definition]bool) {
	condemned = map[*binding.Definition]bool{}
	allowed := slices.Concat([]string{"string", "int", "word"}, c.config.Check.ExtraParameterTypes)
	for _, d := range set.Definitions {
		condemned[d] = d.HasDuplicate && c.fails(binding.Duplicate)
		if d.Faulty || d.DuplicateOf != nil || c.config.Check.ParameterTypes == config.AllTypes {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(d.Expression.Types), func(name string) bool { return slices.Contains(allowed, name) })
		if len(others) > 0 {
			condemned[d] = condemned[d] || c.fails(UnsupportedExpression)
			c.report(d.Path, d.Position, problem.New(UnsupportedExpression, "%s uses %s, and the allowed types are %s", d, inBraces(others), inBraces(allowed)).
				WithHint("widen the set with --parameter-types all, or with check.extra_parameter_types in acceptance.json"))
		}
	}
	return condemned
}

func inBraces(names []string) string {
	return "{" + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), "}, {") + "}"
}
