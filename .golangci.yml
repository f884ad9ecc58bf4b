version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, modernize, revive, unconvert, unparam]
  settings:
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
