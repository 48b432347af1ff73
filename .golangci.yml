version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - exhaustive
    - gochecksumtype
    - gocritic
    - misspell
    - revive
    - unconvert
    - unparam
  settings:
    errcheck:
      # These return their receiver for chaining, and it happens to be an error.
      exclude-functions:
        - (*dm4f/internal/diag.Diagnostic).Also
        - (*dm4f/internal/diag.Diagnostic).Hint
        - (*dm4f/internal/diag.Diagnostic).Note
    exhaustive:
      default-signifies-exhaustive: true
    gochecksumtype:
      default-signifies-exhaustive: true
    gocritic:
      enabled-tags: [diagnostic]
      # Comments here quote .dm programs and formulas, which this check takes for Go.
      disabled-checks: [commentedOutCode]
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
