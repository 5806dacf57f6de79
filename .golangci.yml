version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        domain:
          files: ["**/domain/**", "!$test"]
          list-mode: strict
          allow: [$gostd, boxoffice/domain]
          deny:
            - { pkg: os, desc: the domain has no disk or terminal of its own }
            - { pkg: net, desc: the domain has no network of its own }
        leaves:
          files: ["**/domain/money/**", "**/domain/seating/**", "**/domain/pricing/**"]
          deny:
            - { pkg: boxoffice/domain$, desc: leaves never import domain }
        tui:
          files: ["**/tui/**", "!$test"]
          deny:
            - { pkg: boxoffice/storage, desc: screens see only the domain }
            - { pkg: boxoffice/storage/boltfile, desc: screens see only the domain }
            - { pkg: go.etcd.io/bbolt, desc: screens see only the domain }
        serve:
          files: ["**/internal/server/sshd/**", "!$test"]
          deny:
            - { pkg: boxoffice/internal/cli, desc: serving is handed a function to run }
        script:
          files: ["**/internal/practice/script/*.go", "!$test"]
          deny:
            - { pkg: testing, desc: the script runner is part of the product }
        everywhere:
          deny:
            - { pkg: github.com/charmbracelet/wish/scp, desc: CVE-2026-41589 }
    forbidigo:
      forbid:
        - { pattern: '^time\.(Now|Since|Until|Sleep|After|AfterFunc|NewTimer|NewTicker|Tick)$', msg: use the injected Clock }
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets: [std-error-handling]
    rules:
      - { linters: [forbidigo], path-except: ^domain/ }
      - { linters: [forbidigo], path: _test\.go$ }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
