# The linter that the check's benchmark stands beside.
find_gherkin-lint() {
  local version=4.2.4 dir
  have npm || debian npm npm >/dev/null
  dir=$(cached "gherkin-lint-$version" npm install --silent --ignore-scripts --no-audit --no-fund "gherkin-lint@$version" --prefix)
  echo "$dir/node_modules/.bin/gherkin-lint"
}
