#!/usr/bin/env bash
# Builds Kubernetes' end-to-end tests, their runner and their images into DIR, unless they are there.
# Run it from the repository's root: build.sh DIR
set -euo pipefail

dir=$1
mkdir -p "$dir"
work=$(mktemp -d "$dir/work.XXXXXX")
trap 'rm -rf "$work"' EXIT

# The copy takes whatever the tests need beyond the product, at the product's versions.
cp go.mod go.sum "$work"
export CGO_ENABLED=0

# compile NAME PACKAGE GO-COMMAND...
compile() {
  [[ ! -f $dir/$1 ]] || return 0
  echo "Building $2"
  go "${@:3}" -mod=mod -modfile="$work/go.mod" -ldflags='-s -w' -o "$work/$1" "$2"
  mv "$work/$1" "$dir"
}

compile e2e.test k8s.io/kubernetes/test/e2e test -c -vet=off
compile agnhost k8s.io/kubernetes/test/images/agnhost build
compile nnp k8s.io/kubernetes/test/images/nonewprivs build
compile ginkgo github.com/onsi/ginkgo/v2/ginkgo build

images=$(dirname "$0")/images.sh
if [[ ! -d $dir/images || $images -nt $dir/images ]]; then
  sources=$(go list -m -f '{{.Dir}}' k8s.io/kubernetes)/test/images
  "$dir/e2e.test" -list-images | "$images" "$sources" "$dir" "$work"
  rm -rf "$dir/images"
  mv "$work/images" "$dir"
fi
