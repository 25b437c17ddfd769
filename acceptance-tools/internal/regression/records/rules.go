package records

import (
	"fmt"
	"maps"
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

// Modes lists the modes that a record may have, in alphabetical order.
func Modes() []Mode {
	return slices.Sorted(maps.Keys(modeRules()))
}

// modeRules returns, for every mode, the function that checks a config of that mode.
func modeRules() map[Mode]func(*rules, Config) {
	return map[Mode]func(*rules, Config){
		ModeCommand:  (*rules).checkCommandMode,
		ModeCheckout: (*rules).checkCheckoutMode,
		ModeRun:      (*rules).checkRunMode,
	}
}

// Problems lists every rule that the record breaks, given the tools declared for probe.
func (r Record) Problems(tools map[string]config.Tool) []problem.Problem {
	found := rules{tools: tools}
	found.checkRecord(r)
	return found.broken
}

// rules collects all that is wrong with one record. No message repeats a repoRef, which may hold credentials. Where
// a method takes a field, that is the value's path in the record, for the message.
type rules struct {
	tools  map[string]config.Tool
	broken []problem.Problem
}

func (r *rules) checkRecord(record Record) {
	r.requireText("scenarioId", record.ScenarioID)
	r.require(!strings.ContainsFunc(record.ScenarioID, unicode.IsControl), "scenarioId holds a control character")
	r.requireText("name", record.Name)
	kind := record.KindOrDefault()
	r.require(kind == Nightly || kind == Smoke, "kind is %q, not nightly or smoke", kind)
	r.checkTimestamp("createdAt", record.CreatedAt)
	r.checkTimestamp("updatedAt", record.UpdatedAt)
	if timeout := record.Config.Timeout; timeout != "" {
		limit, err := time.ParseDuration(timeout)
		r.require(err == nil && limit > 0, `config.timeout is %q, not a time such as "90s" or "10m"`, timeout)
	}

	checkMode, known := modeRules()[record.Config.Mode()]
	if !known {
		var names []string
		for _, mode := range Modes() {
			names = append(names, string(mode))
		}
		r.refuse("config.exec is %q, but the modes are %s", record.Config.Exec, strings.Join(names, ", "))
		return
	}
	checkMode(r, record.Config)
}

func (r *rules) checkCommandMode(c Config) {
	r.requireCommand("config.argv", c.Argv)
	r.checkExpect("config.expect", c.Expect)

	const where = "the mode command"
	r.refuseUnused("config.checks", where, len(c.Checks) > 0)
	r.refuseUnused("config.prepare", where, len(c.Prepare) > 0)
}

func (r *rules) checkRunMode(c Config) {
	r.requireText("config.run.repoRef", c.Run.RepoRef)
	r.requireText("config.run.prompt", c.Run.Prompt)
	r.requireText("config.run.agent", c.Run.Agent)
	if c.Run.Agent != "" {
		r.require(len(r.tools[c.Run.Agent].Prompt) > 0,
			"config.run.agent is %q, which %s does not declare for probe with a prompt", c.Run.Agent, config.FileName)
	}
	r.checkBranch("config.run.branch", c.Run.Branch)
	r.checkCommands("config.prepare", c.Prepare)
	r.checkCommands("config.run.judges", c.Run.Judges)

	const where = "the mode run"
	r.refuseUnused("config.argv", where, len(c.Argv) > 0)
	r.refuseUnused("config.checkout", where, c.Checkout != Checkout{})
	r.refuseUnused("config.checks", where, len(c.Checks) > 0)
	r.refuseUnused("config.expect", where, c.Expect.given())
}

func (r *rules) checkCheckoutMode(c Config) {
	r.requireText("config.checkout.repoRef", c.Checkout.RepoRef)
	r.requireText("config.checkout.branch", c.Checkout.Branch)
	r.checkBranch("config.checkout.branch", c.Checkout.Branch)
	r.checkCommands("config.prepare", c.Prepare)
	r.require(len(c.Checks) > 0, "config.checks is missing, or has no check")
	r.require(len(c.AcceptanceCriteria) > 0, "config.acceptanceCriteria is missing, or has no criterion")
	r.require(len(c.Toolchain.Verify) > 0, "config.toolchain.verify is missing, or has no command")
	r.checkCommands("config.toolchain.verify", c.Toolchain.Verify)

	const where = "the mode checkout"
	r.refuseUnused("config.argv", where, len(c.Argv) > 0)
	r.refuseUnused("config.expect", where, c.Expect.given())
	r.refuseUnused("config.run", where, c.Run.Agent != "" || c.Run.Prompt != "")

	r.checkCriteria(c.Acceptance)
	r.checkEachCheck(c.Acceptance)
}

// checkCriteria requires a text and exactly one check for each acceptance criterion.
func (r *rules) checkCriteria(a Acceptance) {
	checksOf := map[string]int{}
	for _, check := range a.Checks {
		checksOf[check.CriterionID]++
	}
	for i, text := range a.AcceptanceCriteria {
		id := criterionID(i)
		r.requireText("the text of "+id+" in config.acceptanceCriteria", text)
		r.require(checksOf[id] == 1,
			"config.checks needs exactly one check with the criterionId %s, but has %d", id, checksOf[id])
	}
}

// checkEachCheck applies the rules for the entries of config.checks: first for the id, then for the sort of check.
func (r *rules) checkEachCheck(a Acceptance) {
	criteria := map[string]bool{}
	for i := range a.AcceptanceCriteria {
		criteria[criterionID(i)] = true
	}
	takenIDs := maps.Clone(criteria)
	for i, check := range a.Checks {
		field := fmt.Sprintf("config.checks[%d]", i)
		hasCriterion := check.CriterionID != ""
		if hasCriterion {
			r.require(criteria[check.CriterionID],
				"%s has the criterionId %q, but there is no such criterion", field, check.CriterionID)
		}
		if check.IsNegative() {
			r.require(!takenIDs[check.ID], "%s has the id %q, which is taken", field, check.ID)
			takenIDs[check.ID] = true
		}
		r.checkExpect(field+".expect", check.Expect)
		switch {
		case hasCriterion && !check.IsNegative():
			r.checkAcceptanceCheck(field, check)
		case check.IsNegative() && !hasCriterion:
			r.checkNegativeCase(field, check)
		default:
			r.refuse("%s needs either a criterionId or, as a negative case, an id", field)
		}
	}
}

func (r *rules) checkAcceptanceCheck(field string, check Check) {
	r.requireCommand(field+".argv", check.Argv)
	exit := check.Expect.Exit
	r.require(exit == Unstated || exit == Zero, "%s is an acceptance check, so it must expect exit 0", field)
	r.refuseUnused(field+".gate", "an acceptance check", check.Gate.given())
	r.refuseUnused(field+".plant", "an acceptance check", len(check.Plant) > 0)
}

func (r *rules) checkNegativeCase(field string, check Check) {
	r.checkWords(field+".gate", check.Gate)
	r.requireCommand(field+".gate", check.Gate.list)
	r.require(len(check.Plant) > 0, "%s.plant is missing, or has no command", field)
	r.checkCommands(field+".plant", check.Plant)
	r.require(check.Expect.Exit != Zero, "%s is a negative case, so it cannot expect exit 0", field)
	r.refuseUnused(field+".argv", "a negative case", len(check.Argv) > 0)
}

func (r *rules) checkExpect(field string, e Expect) {
	r.require(e.Exit.valid(), `%s.exit is a status such as 0, or "nonzero", but not %s`, field, e.Exit)
	r.checkWords(field+".contains", e.Contains)
	r.checkWords(field+".notContains", e.NotContains)
	r.checkWords(field+".matches", e.Matches)
	for _, pattern := range e.Matches.list {
		if _, err := regexp.Compile(pattern); err != nil {
			r.refuse("%s.matches: %v", field, err)
		}
	}
	texts := slices.Concat(e.Contains.list, e.NotContains.list, e.Matches.list)
	r.require(!slices.Contains(texts, ""), "%s has an empty text, which checks nothing", field)
}

func (r *rules) checkWords(field string, words Words) {
	r.require(!words.malformed, "%s must be a string or an array of strings", field)
}

// checkBranch refuses what git would read as a pattern, a second ref or an option.
func (r *rules) checkBranch(field, name string) {
	if strings.ContainsAny(name, ` :*?[\^~`) || strings.HasPrefix(name, "-") {
		r.refuse("%s is %q, which is not a branch name", field, name)
	}
}

func (r *rules) checkTimestamp(field, value string) {
	if value == "" {
		return
	}
	if _, err := time.Parse(time.RFC3339, value); err != nil {
		r.refuse("%s is %q, not a time such as 2026-01-31T09:00:00Z", field, value)
	}
}

func (r *rules) checkCommands(field string, commands [][]string) {
	for i, argv := range commands {
		r.requireCommand(fmt.Sprintf("%s[%d]", field, i), argv)
	}
}

func (r *rules) requireCommand(field string, argv []string) {
	r.require(len(argv) > 0 && argv[0] != "", "%s is missing, or names no program", field)
}

func (r *rules) requireText(field, value string) {
	r.require(strings.TrimSpace(value) != "", "%s is missing", field)
}

// refuseUnused refuses a field that is given where a sweep would silently ignore it.
func (r *rules) refuseUnused(field, where string, given bool) {
	r.require(!given, "%s has no meaning in %s", field, where)
}

// require refuses the record with that message, unless the condition holds.
func (r *rules) require(holds bool, format string, args ...any) {
	if !holds {
		r.refuse(format, args...)
	}
}

func (r *rules) refuse(format string, args ...any) {
	r.broken = append(r.broken, problem.New(BadRecord, format, args...))
}

// repositoryKeyProblems returns a problem for each key that would give a command record a repository, at any depth
// and whatever its value. value is the untyped JSON at path, which is "" for the whole record.
func repositoryKeyProblems(path string, value any) []problem.Problem {
	var found []problem.Problem
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			found = append(found, repositoryKeyProblems(fmt.Sprintf("%s[%d]", path, i), item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			keyPath := strings.TrimPrefix(path+"."+key, ".")
			if key == "repoRef" || key == "checkout" || key == "run" {
				const format = "a command record runs without a repository, so it may not have the key %s"
				refusal := problem.New(BadRecord, format, keyPath).WithHint("set config.exec to checkout or run")
				found = append(found, refusal)
			}
			found = append(found, repositoryKeyProblems(keyPath, value[key])...)
		}
	}
	return found
}
