# Run .release/archive, which installs the tools, sets VERSION and SYSTEMS, and prepares the folder .files.
version: 2
project_name: sandtable

snapshot:
  version_template: "{{ .Env.VERSION }}"

env:
  - CGO_ENABLED=1
  - CGO_CFLAGS=-O2 -g0
  - GOFLAGS=-trimpath -buildvcs=true

builds:
  # On Linux the C library, musl, is linked in.
  - &linux
    id: linux-amd64
    targets: [linux_amd64]
    skip: '{{ not (contains .Env.SYSTEMS "linux-amd64") }}'
    env: [CC=zig cc -target x86_64-linux-musl]
    main: ./cmd/sandtable
    tags: [sqlite_omit_load_extension, netgo, osusergo]
    ldflags: ["-s -w -linkmode=external -extldflags '-static -s'"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post: ".release/wheel {{ .Os }}-{{ .Arch }} '{{ .Path }}' .files dist"
  - <<: *linux
    id: linux-arm64
    targets: [linux_arm64]
    skip: '{{ not (contains .Env.SYSTEMS "linux-arm64") }}'
    env: [CC=zig cc -target aarch64-linux-musl]
  - <<: *linux
    id: windows-amd64
    targets: [windows_amd64]
    skip: '{{ not (contains .Env.SYSTEMS "windows-amd64") }}'
    env: [CC=zig cc -target x86_64-windows-gnu]
    tags: [sqlite_omit_load_extension]
    ldflags: [-s -w]
  - &macos
    <<: *linux
    id: darwin-arm64
    targets: [darwin_arm64]
    skip: '{{ not (contains .Env.SYSTEMS "darwin-arm64") }}'
    env: [CC=zig cc -target aarch64-macos.12.0]
    tags: [sqlite_omit_load_extension]
    ldflags: ["-s -w -extldflags '-F.macos -L.macos'"]
  - <<: *macos
    id: darwin-amd64
    targets: [darwin_amd64]
    skip: '{{ not (contains .Env.SYSTEMS "darwin-amd64") }}'
    env: [CC=zig cc -target x86_64-macos.12.0]

archives:
  - name_template: "sandtable-{{ .Version }}-{{ .Os }}-{{ .Arch }}"
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    builds_info: &owner {owner: root, group: root}
    files:
      - src: .files
        dst: .
        info: *owner

checksum:
  name_template: "sandtable-{{ .Version }}-checksums.txt"
  extra_files:
    - glob: dist/*.whl
