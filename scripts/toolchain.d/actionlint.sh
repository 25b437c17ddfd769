# The linter of the workflows: conda-forge's build of the version in tools/go.mod, or else compiled from that.
find_actionlint() {
  local version dir
  version=$(sed -n 's#.*github.com/rhysd/actionlint v\([0-9.]*\).*#\1#p' "$repo/tools/go.mod")
  if have micromamba && dir=$(cached "actionlint-$version" conda_forge --no-deps "actionlint=$version"); then
    echo "$dir/bin/actionlint"
  else
    go_tool actionlint github.com/rhysd/actionlint/cmd/actionlint
  fi
}
