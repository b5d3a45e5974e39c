#!/usr/bin/env bash
# release-files.sh BINARY FOLDER writes what a release holds beside the program: shell completions,
# and the licences of all that is linked or embedded on any platform.
set -euo pipefail
binary=$(realpath "$1")
mkdir -p "$2"
out=$(realpath "$2")
cd "$(dirname "$0")/.."

for shell in bash zsh fish; do
  "$binary" completion "$shell" >"$out/ckalab.$shell"
done

# Prints a component's licence and notice files, and fails if it has none.
notice() {
  local files
  mapfile -t files < <(find "${@:2}" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' ! -name '*.go' | sort -u)
  if ((${#files[@]} == 0)); then
    echo "$1 has no licence file: find out its terms before releasing it." >&2
    return 1
  fi
  printf '\n======== %s ========\n\n' "$1"
  cat "${files[@]}"
}

linked() {
  for os in linux darwin; do
    GOOS=$os CGO_ENABLED=0 go list -deps -f "{{with .Module}}{{if not .Main}}$1{{end}}{{end}}" ./cmd/ckalab
  done | sort -u
}

{
  echo "ckalab contains the following software. The source of each Go module is at its path and version."
  notice "Go" "$(go env GOROOT)"
  packages=$(linked '{{$.Dir}}')
  while read -r module folder; do
    # Code that a module has taken from elsewhere keeps its licence in its own package's folder.
    mapfile -t folders < <(grep -F "$folder/" <<<"$packages")
    notice "$module" "$folder" "${folders[@]}"
  done < <(linked '{{.Path}}@{{.Version}} {{.Dir}}')
  for library in static/lib/*/; do
    notice "$library" "$library"
  done
} >"$out/THIRD_PARTY_NOTICES.txt"
