package config

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
)

// A tool's tiers.
const (
	Core     = "core"
	Extended = "extended"
)

// UnknownTool is the code of a name that no tool is declared under.
const UnknownTool = "UNKNOWN_TOOL"

// PromptMark stands for the prompt in an agent's command.
const PromptMark = "{prompt}"

// Probe is the "probe" section: the external tools that scenarios need.
type Probe struct {
	// Presets turns built-in declarations on, by a tool's name or by tier.
	Presets []string `json:"presets,omitempty"`
	// Tools declares tools by name. One that has the name of a preset in use changes the fields that it gives.
	Tools map[string]Tool `json:"tools,omitempty"`
}

// Tool declares an external program.
type Tool struct {
	// Tier is core if a pass must fail without the tool, and extended (the default) if only its scenarios are left out.
	Tier string `json:"tier,omitempty" jsonschema:"enum=core,enum=extended"`
	// Command is the program to look for on the PATH; by default the tool's name.
	Command string `json:"command,omitempty"`
	// Agent makes the tool count as a coding agent, as a prompt does.
	Agent bool `json:"agent,omitempty"`
	// SignedIn is a cheap command that exits 0 when the tool is signed in.
	SignedIn []string `json:"signed_in,omitempty"`
	// SignedOut is a regular expression for the output of a command that exits 0 either way.
	SignedOut string `json:"signed_out,omitempty"`
	// Prompt is the command that has an agent work unattended; {prompt} in it stands for the prompt.
	Prompt []string `json:"prompt,omitempty"`
	// PassEnv names the variables that its sign-in needs.
	PassEnv []string `json:"pass_env,omitempty"`
	// Paths are the files and folders that its sign-in needs, from the home folder. The sandbox gets copies.
	Paths []string `json:"paths,omitempty"`
}

// RequireDeclared returns an UnknownTool problem unless a tool of that name is declared.
func (p *Probe) RequireDeclared(name string) error {
	if _, ok := p.Tools[name]; ok {
		return nil
	}
	unknown := problem.New(UnknownTool, "%s declares no tool %q", FileName, name)
	if len(p.Tools) == 0 {
		return unknown.WithHint(`declare it under "tools" or "presets" in the "probe" section`)
	}
	return unknown.WithHint("%s", suggest.Hint(name, slices.Sorted(maps.Keys(p.Tools))))
}

// complete leaves every tool, presets included, in Tools.
func (p *Probe) complete(*Config) error {
	if err := p.addPresets(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(p.Tools)) {
		tool := p.Tools[name]
		if mistake := tool.complete(name); mistake != "" {
			return problem.New(BadConfig, "%s", mistake).At("probe.tools." + name)
		}
		p.Tools[name] = tool
	}
	return nil
}

func (p *Probe) addPresets() error {
	if p.Tools == nil {
		p.Tools = map[string]Tool{}
	}
	for _, wanted := range p.Presets {
		all := presets()
		if _, known := all[wanted]; !known && wanted != Core && wanted != Extended {
			return problem.New(BadConfig, "there is no preset %q", wanted).At("probe.presets").
				WithHint("%s", suggest.Hint(wanted, append(slices.Sorted(maps.Keys(all)), Core, Extended)))
		}
		for name, preset := range all {
			if name == wanted || preset.Tier == wanted {
				p.Tools[name] = p.Tools[name].over(preset)
			}
		}
	}
	return nil
}

// over fills in from a preset what t does not say.
func (t Tool) over(preset Tool) Tool {
	list := func(own, fallback []string) []string {
		if own != nil {
			return own
		}
		return fallback
	}
	return Tool{
		Tier: cmp.Or(t.Tier, preset.Tier), Command: cmp.Or(t.Command, preset.Command), Agent: true,
		SignedIn: list(t.SignedIn, preset.SignedIn), SignedOut: cmp.Or(t.SignedOut, preset.SignedOut),
		Prompt: list(t.Prompt, preset.Prompt), PassEnv: list(t.PassEnv, preset.PassEnv), Paths: list(t.Paths, preset.Paths),
	}
}

// complete fills in the defaults, and returns what is wrong, or "".
func (t *Tool) complete(name string) string {
	t.Tier, t.Command, t.Agent = cmp.Or(t.Tier, Extended), cmp.Or(t.Command, name), t.Agent || len(t.Prompt) > 0
	if ok, _ := regexp.MatchString(`^[A-Za-z0-9][A-Za-z0-9._-]*$`, name); !ok {
		return "a tool's name has only letters, digits, dots, dashes and underscores, so that @needs: can name it"
	}
	if t.Tier != Core && t.Tier != Extended {
		return `"tier" is "core" or "extended"`
	}
	if _, err := regexp.Compile(t.SignedOut); err != nil {
		return `"signed_out": ` + err.Error()
	}
	if len(t.Prompt) > 0 && !strings.Contains(strings.Join(t.Prompt, " "), PromptMark) {
		return `"prompt" has no ` + PromptMark
	}
	for i, given := range t.Paths {
		t.Paths[i] = path.Clean(strings.TrimPrefix(strings.ReplaceAll(given, `\`, "/"), "~/"))
		if top, _, _ := strings.Cut(t.Paths[i], "/"); slices.Contains([]string{"", ".", "..", "~"}, top) || strings.Contains(top, ":") {
			return `"paths" lie below the home folder, as "~/.config/tool" does, but one is "` + given + `"`
		}
	}
	return ""
}
