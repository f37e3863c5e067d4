version: 2
project_name: arcline

builds:
  - &command
    id: trainer
    binary: trainer
    main: ./cmd/trainer
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
  - <<: *command
    id: parse
    binary: parse
    main: ./cmd/parse
    hooks:
      post:
        - cmd: python3 -m pip wheel --quiet --no-deps --wheel-dir dist ./python
          env:
            - GOOS={{ .Os }}
            - GOARCH={{ .Arch }}
            - ARCLINE_VERSION={{ if .IsSnapshot }}0.0.0{{ else }}{{ .Version }}{{ end }}
  - <<: *command
    id: complete
    binary: complete
    main: ./cmd/complete
  - <<: *command
    id: premise
    binary: premise
    main: ./cmd/premise

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - "*.md"
      - docs/*
      - "*/MODEL_CARD.md"
      - "*/*_LICENCE"
      - examples/*
      - models/*.arcline
      - spark/parse_job.py
      - src: build/licences
        dst: licences

checksum:
  extra_files:
    - glob: dist/*.whl

before:
  hooks:
    - .ci/licences build/licences

changelog:
  disable: true

# Archives are only written to dist, so no remote is needed.
release:
  disable: true
