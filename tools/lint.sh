#!/usr/bin/env bash
# Runs the linters and type checkers. It needs Go, Node.js 20, shellcheck and golangci-lint.
set -euo pipefail
cd "$(dirname "$0")/.."

git ls-files -z '*.sh' .ci/run internal/lab/agent/bashrc | xargs -0 shellcheck
[[ -d node_modules ]] || npm ci
npm run --silent lint
npm run --silent typecheck
go vet ./...
# Its cache records absolute paths, so one that checkouts share reports on files that are gone.
GOLANGCI_LINT_CACHE=$PWD/.cache/golangci-lint golangci-lint run ./...
