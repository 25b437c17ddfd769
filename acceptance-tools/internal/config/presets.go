package config

import "strings"

// presets declares well-known coding agents. A command that is not known from the maker's own help is left out.
func presets() map[string]Tool {
	words := strings.Fields
	return map[string]Tool{
		"claude": {
			Tier: Core, SignedIn: words("claude auth status"), Prompt: words("claude --print --permission-mode acceptEdits -- {prompt}"),
			PassEnv: words("ANTHROPIC_API_KEY CLAUDE_CODE_OAUTH_TOKEN"), Paths: words(".claude/.credentials.json"),
		},
		"codex": {
			Tier: Core, SignedIn: words("codex login status"), Prompt: words("codex exec --sandbox workspace-write -- {prompt}"),
			Paths: words(".codex/auth.json"),
		},
		"copilot": {
			Tier: Core, Prompt: words("copilot --allow-all-tools --prompt={prompt}"),
			PassEnv: words("COPILOT_GITHUB_TOKEN"), Paths: words(".copilot/config.json"),
		},
		"gemini": {
			Tier: Core, Prompt: words("gemini --skip-trust --approval-mode auto_edit --prompt={prompt}"),
			PassEnv: words("GEMINI_API_KEY"), Paths: words(".gemini/oauth_creds.json .gemini/settings.json"),
		},
		"opencode": {
			Tier: Core, SignedIn: words("opencode auth list"), SignedOut: `\b0 credentials`, Prompt: words("opencode run -- {prompt}"),
			Paths: words(".local/share/opencode/auth.json"),
		},
		"qwen": {
			Tier: Extended, SignedIn: words("qwen auth status"), SignedOut: "No authentication method",
			Prompt: words("qwen --approval-mode auto-edit --prompt={prompt}"), Paths: words(".qwen/oauth_creds.json .qwen/settings.json"),
		},
		"augment": {
			Tier: Extended, Command: "auggie", SignedIn: words("auggie account status"), Prompt: words("auggie --print -- {prompt}"),
			PassEnv: words("AUGMENT_SESSION_AUTH"), Paths: words(".augment/session.json"),
		},
		"kilocode": {Tier: Extended},
		"cursor":   {Tier: Extended, Command: "cursor-agent"},
		"roo":      {Tier: Extended},
		"windsurf": {Tier: Extended},
		"amazonq":  {Tier: Extended, Command: "q"},
	}
}
