package records

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
)

// BadRecord is the code of every rule that a record breaks.
const BadRecord = "BAD_RECORD"

// rules collects all that is wrong with one record. No message repeats a repoRef, which may hold credentials.
type rules struct {
	tools  map[string]config.Tool
	broken []problem.Problem
}

func (r *rules) require(holds bool, format string, args ...any) {
	if !holds {
		r.broken = append(r.broken, problem.New(BadRecord, format, args...))
	}
}

func (r *rules) text(field, value string) {
	r.require(strings.TrimSpace(value) != "", "%s is missing", field)
}

func (r *rules) argv(field string, argv []string) {
	r.require(len(argv) > 0 && argv[0] != "", "%s is missing, or names no program", field)
}

func (r *rules) argvs(field string, argvs [][]string) {
	for i, argv := range argvs {
		r.argv(fmt.Sprintf("%s[%d]", field, i), argv)
	}
}

// unused refuses what the mode would silently not run.
func (r *rules) unused(mode string, given map[string]bool) {
	for _, field := range slices.Sorted(maps.Keys(given)) {
		r.require(!given[field], "%s has no meaning in %s", field, mode)
	}
}

// modeRules has an entry for every mode.
func modeRules() map[string]func(*rules, Config) {
	return map[string]func(*rules, Config){ModeCommand: (*rules).command, ModeCheckout: (*rules).checkout, ModeRun: (*rules).run}
}

// Modes lists the modes that a record may have.
func Modes() []string {
	return slices.Sorted(maps.Keys(modeRules()))
}

// Problems lists every rule that the record breaks, given the tools declared for probe.
func (record Record) Problems(tools map[string]config.Tool) []problem.Problem {
	r := rules{tools: tools}
	r.text("scenarioId", record.ScenarioID)
	r.require(!strings.ContainsFunc(record.ScenarioID, unicode.IsControl), "scenarioId holds a control character")
	r.text("name", record.Name)
	r.require(record.KindOrDefault() == Nightly || record.Kind == Smoke, "kind is %q, not nightly or smoke", record.Kind)
	for _, stamp := range [][2]string{{"createdAt", record.CreatedAt}, {"updatedAt", record.UpdatedAt}} {
		_, err := time.Parse(time.RFC3339, stamp[1])
		r.require(stamp[1] == "" || err == nil, "%s is %q, not a time such as 2026-01-31T09:00:00Z", stamp[0], stamp[1])
	}
	limit, _ := time.ParseDuration(record.Config.Timeout)
	r.require(record.Config.Timeout == "" || limit > 0, `config.timeout is %q, not a time such as "90s" or "10m"`, record.Config.Timeout)

	check, known := modeRules()[record.Config.Mode()]
	r.require(known, "config.exec is %q, but the modes are %s", record.Config.Exec, strings.Join(Modes(), ", "))
	if known {
		check(&r, record.Config)
	}
	return r.broken
}

func (r *rules) command(c Config) {
	r.argv("config.argv", c.Argv)
	r.expect("config.expect", c.Expect)
	r.unused("the mode command", map[string]bool{"config.prepare": len(c.Prepare) > 0, "config.checks": len(c.Checks) > 0})
}

func (r *rules) run(c Config) {
	r.text("config.run.repoRef", c.Run.RepoRef)
	r.text("config.run.prompt", c.Run.Prompt)
	r.text("config.run.agent", c.Run.Agent)
	r.require(c.Run.Agent == "" || len(r.tools[c.Run.Agent].Prompt) > 0,
		"config.run.agent is %q, which %s does not declare for probe with a prompt", c.Run.Agent, config.FileName)
	r.branch("config.run.branch", c.Run.Branch)
	r.argvs("config.prepare", c.Prepare)
	r.argvs("config.run.judges", c.Run.Judges)
	r.unused("the mode run", map[string]bool{
		"config.argv": len(c.Argv) > 0, "config.expect": c.Expect.given(), "config.checks": len(c.Checks) > 0, "config.checkout": c.Checkout != Checkout{},
	})
}

func (r *rules) checkout(c Config) {
	r.text("config.checkout.repoRef", c.Checkout.RepoRef)
	r.text("config.checkout.branch", c.Checkout.Branch)
	r.branch("config.checkout.branch", c.Checkout.Branch)
	r.argvs("config.prepare", c.Prepare)
	r.require(len(c.Checks) > 0, "config.checks is missing, or has no check")
	r.require(len(c.AcceptanceCriteria) > 0, "config.acceptanceCriteria is missing, or has no criterion")
	r.require(len(c.Toolchain.Verify) > 0, "config.toolchain.verify is missing, or has no command")
	r.argvs("config.toolchain.verify", c.Toolchain.Verify)
	r.unused("the mode checkout", map[string]bool{"config.argv": len(c.Argv) > 0, "config.expect": c.Expect.given(), "config.run": c.Run.Agent+c.Run.Prompt != ""})

	uses, criteria := map[string]int{}, map[string]bool{}
	for _, check := range c.Checks {
		uses[check.CriterionID]++
	}
	for i, criterion := range c.AcceptanceCriteria {
		id := fmt.Sprint("AC", i+1)
		criteria[id] = true
		r.text(fmt.Sprintf("the text of %s in config.acceptanceCriteria", id), criterion)
		r.require(uses[id] == 1, "config.checks needs exactly one check with the criterionId %s, but has %d", id, uses[id])
	}
	taken := maps.Clone(criteria)
	for i, check := range c.Checks {
		field := fmt.Sprintf("config.checks[%d]", i)
		r.require(check.CriterionID == "" || criteria[check.CriterionID], "%s has the criterionId %q, which numbers no criterion", field, check.CriterionID)
		r.require(check.ID == "" || !taken[check.ID], "%s has the id %q, which is taken", field, check.ID)
		taken[check.ID] = true
		r.check(field, check)
	}
}

func (r *rules) check(field string, c Check) {
	r.expect(field+".expect", c.Expect)
	switch {
	case (c.CriterionID == "") == (c.ID == ""):
		r.require(false, "%s needs either a criterionId or, as a negative case, an id", field)
	case c.ID == "":
		r.argv(field+".argv", c.Argv)
		r.require(c.Expect.Exit == "" || c.Expect.Exit == "0", "%s is an acceptance check, so it must expect exit 0", field)
		r.unused("an acceptance check", map[string]bool{field + ".gate": len(c.Gate.list) > 0 || c.Gate.wrong, field + ".plant": len(c.Plant) > 0})
	default:
		r.words(field+".gate", c.Gate)
		r.argv(field+".gate", c.Gate.list)
		r.require(len(c.Plant) > 0, "%s.plant is missing, or has no command", field)
		r.argvs(field+".plant", c.Plant)
		r.require(c.Expect.Exit != "0", "%s is a negative case, so it cannot expect exit 0", field)
		r.unused("a negative case", map[string]bool{field + ".argv": len(c.Argv) > 0})
	}
}

// branch refuses what git would read as a pattern, a second ref or an option.
func (r *rules) branch(field, name string) {
	r.require(!strings.ContainsAny(name, " :*?[\\^~") && !strings.HasPrefix(name, "-"), "%s is %q, which is no branch name", field, name)
}

func (r *rules) words(field string, w Words) {
	r.require(!w.wrong, "%s must be a string or an array of strings", field)
}

func (r *rules) expect(field string, e Expect) {
	r.require(e.Exit.valid(), `%s.exit is a status such as 0, or "nonzero", but not %s`, field, e.Exit)
	r.words(field+".contains", e.Contains)
	r.words(field+".notContains", e.NotContains)
	r.words(field+".matches", e.Matches)
	for _, pattern := range e.Matches.list {
		_, err := regexp.Compile(pattern)
		r.require(err == nil, "%s.matches: %v", field, err)
	}
	r.require(!slices.Contains(slices.Concat(e.Contains.list, e.NotContains.list, e.Matches.list), ""), "%s has an empty text, which checks nothing", field)
}

func (e Expect) given() bool {
	return !reflect.ValueOf(e).IsZero()
}

// repositoryKeys finds the keys that would give a command record a repository, at any depth and whatever their value.
func repositoryKeys(path string, value any) (found []problem.Problem) {
	if items, ok := value.([]any); ok {
		for i, item := range items {
			found = append(found, repositoryKeys(fmt.Sprintf("%s[%d]", path, i), item)...)
		}
	}
	members, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		member := strings.TrimPrefix(path+"."+key, ".")
		if key == "repoRef" || key == "checkout" || key == "run" {
			found = append(found, problem.New(BadRecord, "a command record runs without a repository, so it may not have the key %s", member).
				WithHint("set config.exec to checkout or run"))
		}
		found = append(found, repositoryKeys(member, members[key])...)
	}
	return found
}
