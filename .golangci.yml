version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, revive]
  settings:
    misspell:
      locale: UK
      # Names in Kubernetes', the standard library's and the browser's own APIs.
      ignore-rules: [analyzer, authorization, behavior, canceled, color, colors, dialing, initialize, license, normalize, unauthorized]
      mode: restricted
  exclusions:
    generated: strict
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
