# conda-forge's build where there is micromamba, since compiling it takes minutes.
version=2.12.2
compile_linter() { GOBIN=$1/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"; }
find_golangci-lint() {
  local dir
  if ! have micromamba || ! dir=$(cached "golangci-lint-$version" conda_forge --no-deps "golangci-lint=$version"); then
    use_go
    dir=$(cached "golangci-lint-$version" compile_linter)
  fi
  echo "$dir/bin/golangci-lint"
}
