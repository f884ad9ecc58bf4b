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
    rules:
      # A wargame's three packages export names only to one another, and comment those that need it.
      - path: ^env/[a-z]+/internal/
        linters: [revive]
        text: "^exported: exported .* should have (comment|its own declaration)"
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
