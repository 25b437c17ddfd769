# A pins file for the working tree's own build, so that the plugin verifies it as it would a release.
find_dev-pins() {
  local binary platform
  binary=$(tool binary)
  platform=$("$binary" version | sed 's/.*, \(.*\))$/\1/')
  ln -f "$binary" "${binary%/*}/acceptance-tools-$platform${binary##*/acceptance-tools}"
  "$binary" pins record "${binary%/*}" --pins "$repo/pins.json" --output "${binary%/*}/pins.json"
  echo "${binary%/*}/pins.json"
}
