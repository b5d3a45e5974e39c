# `task release` builds all of this into dist/, and publishes nothing.
version: 2
project_name: ckalab

before:
  hooks:
    - go build -ldflags="-s -w" -o bin/ckalab ./cmd/ckalab
    - tools/release-files.sh bin/ckalab bin/release

env:
  - CGO_ENABLED=0

builds:
  - main: ./cmd/ckalab
    # `ckalab version` names what Go records of the checkout.
    flags: [-buildvcs=true]
    ldflags: [-s -w]
    # The linker drops debug information, so a cold build saves time by making none. Where a build
    # is native it has the flags of every other, so that one cache serves them all.
    gcflags:
      - 'all={{ if or (ne .Os .Runtime.Goos) (ne .Arch .Runtime.Goarch) }}-dwarf=false{{ end }}'
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin]
    goarch: [amd64, arm64]

archives:
  - wrap_in_directory: true
    files:
      - README.md
      - CHANGELOG.md
      - CONTRIBUTING.md
      - LICENSE
      - docs
      - deploy
      - exercises/exercise.schema.json
      - {src: bin/release/THIRD_PARTY_NOTICES.txt, strip_parent: true}
      - {src: "bin/release/ckalab.*", dst: completions, strip_parent: true}

nfpms:
  - formats: [deb]
    maintainer: The ckalab developers
    description: A browser lab for the Certified Kubernetes Administrator exam
    license: Apache-2.0
    section: education
    dependencies: [passwd]
    recommends: [bubblewrap, bash-completion, ca-certificates, vim-tiny | vim]
    scripts: {postinstall: deploy/postinst.sh, preremove: deploy/prerm.sh}
    contents:
      - {src: deploy/ckalab.service, dst: /lib/systemd/system/ckalab.service}
      - {src: deploy/ckalab.default, dst: /etc/default/ckalab, type: config|noreplace}
      - {src: deploy/apparmor, dst: /usr/share/ckalab/apparmor}
      - {src: LICENSE, dst: /usr/share/doc/ckalab/copyright}
      - {src: bin/release/THIRD_PARTY_NOTICES.txt, dst: /usr/share/doc/ckalab/THIRD_PARTY_NOTICES.txt}
      - {src: CHANGELOG.md, dst: /usr/share/doc/ckalab/CHANGELOG.md}
      - {src: docs, dst: /usr/share/doc/ckalab/docs, type: tree}
      - {src: bin/release/ckalab.bash, dst: /usr/share/bash-completion/completions/ckalab}
      - {src: bin/release/ckalab.zsh, dst: /usr/share/zsh/vendor-completions/_ckalab}
      - {src: bin/release/ckalab.fish, dst: /usr/share/fish/vendor_completions.d/ckalab.fish}

release:
  disable: true

changelog:
  disable: true
