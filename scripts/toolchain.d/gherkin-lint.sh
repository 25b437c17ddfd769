# The linter that the check's benchmark stands beside.
find_gherkin-lint() { npm_tool gherkin-lint 4.2.4 gherkin-lint; }
