#!/usr/bin/env bash
# build-suite.sh FOLDER builds Gateway API's conformance suite and its back end, unchanged.
# They are a module of their own, so a copy of go.mod takes it, and the product's stays as it is.
set -euo pipefail
mkdir -p "$1"
out=$(realpath "$1")
cd "$(dirname "$0")/../.."

api=sigs.k8s.io/gateway-api
version=$(go list -m -f '{{.Version}}' "$api")
cp go.mod go.sum "$out"
export CGO_ENABLED=0 GOFLAGS="-modfile=$out/go.mod -mod=mod"
# The suite asks for a version of the API that exists only in its own repository.
go mod edit -require "$api/conformance@$version" -exclude "$api@v0.0.0-00010101000000-000000000000"
go build -ldflags='-s -w' -o "$out/echo-basic" "$api/conformance/echo-basic"
go test -vet=off -c -ldflags='-s -w' -o "$out/conformance" "$api/conformance"
cp -f "$(go list -m -f '{{.Dir}}' "$api/conformance")/base/manifests.yaml" "$out"
