package allure

// These types are Allure's own formats.

// result is a *-result.json: one run of a scenario.
type result struct {
	UUID string `json:"uuid"`
	// TestCaseID is shared by the rows of an outline, and HistoryID is not.
	TestCaseID string `json:"testCaseId"`
	HistoryID  string `json:"historyId"`
	// FullName is "path:line".
	FullName        string      `json:"fullName"`
	DescriptionHTML string      `json:"descriptionHtml,omitempty"`
	Labels          []nameValue `json:"labels"`
	Links           []link      `json:"links,omitempty"`
	Parameters      []nameValue `json:"parameters,omitempty"`
	item            `json:",inline"`
}

// container is a *-container.json: the hooks around the results that are its children.
type container struct {
	UUID     string   `json:"uuid"`
	Children []string `json:"children"`
	Befores  []item   `json:"befores,omitempty"`
	Afters   []item   `json:"afters,omitempty"`
}

// item is what a result, a step and a hook have in common.
type item struct {
	Name string `json:"name"`
	// Status is absent for what Allure shows as unknown.
	Status      string       `json:"status,omitempty"`
	Details     details      `json:"statusDetails,omitzero"`
	Stage       string       `json:"stage"`
	StartMillis int64        `json:"start"`
	StopMillis  int64        `json:"stop"`
	Steps       []item       `json:"steps,omitempty"`
	Attachments []attachment `json:"attachments,omitempty"`
}

type details struct {
	Message string `json:"message,omitempty"`
	Trace   string `json:"trace,omitempty"`
	Flaky   bool   `json:"flaky,omitzero"`
	Known   bool   `json:"known,omitzero"`
	Muted   bool   `json:"muted,omitzero"`
}

type nameValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type link struct {
	Name string `json:"name"`
	Type string `json:"type,omitempty"`
	URL  string `json:"url,omitempty"`
}

type attachment struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// Source is the name of its file.
	Source string `json:"source"`
}
