# A Python that can make a venv and is new enough for the example's CLI.
find_python() {
  local dir
  if have python3 && python3 -c 'import ensurepip, sys; assert sys.version_info >= (3, 11); print(sys.executable)' 2>/dev/null; then
    return
  fi
  have micromamba || die "install Python 3.11 or later, with its venv module"
  dir=$(cached python-3.12 conda_forge python=3.12 pip)
  echo "$dir/bin/python3"
}
