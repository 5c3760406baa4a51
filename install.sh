#!/bin/sh
# Installs a quipu release into ~/.quipu/bin (or $QUIPU_HOME/bin), after checking its checksum.
#   sh install.sh [FROM]    FROM is the URL or folder that holds the release's files
set -eu

# `deno task release --url` fills this in.
published=''

fail() {
  printf 'quipu: %s\nhint: %s\n' "$1" "$2" >&2
  exit 1
}

get() {
  case $from in
    http://* | https://*)
      if command -v curl >/dev/null; then
        curl -fsSL -o "$work/$1" "$from/$1"
      else
        wget -q -O "$work/$1" "$from/$1"
      fi
      ;;
    *) cp "$from/$1" "$work/$1" ;;
  esac || fail "could not get $from/$1" "give the URL or folder of a release: sh install.sh FROM"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi
}

# Everything happens in a function, so that a script cut short in a pipe does nothing.
main() {
  from=${1:-${published:-$(dirname "$0")}}
  case $(uname -sm) in
    'Linux x86_64') target=linux-x64 ;;
    'Linux aarch64' | 'Linux arm64') target=linux-arm64 ;;
    'Darwin x86_64') target=darwin-x64 ;;
    'Darwin arm64') target=darwin-arm64 ;;
    *) fail "there is no release for $(uname -sm)" "on Windows, use install.ps1" ;;
  esac
  archive=quipu-$target.tar.gz
  # The tar of macOS reads xz by itself.
  if [ "$(uname -s)" = Darwin ] || command -v xz >/dev/null; then archive=quipu-$target.tar.xz; fi

  # Not in /tmp, which may forbid running programs.
  home=${QUIPU_HOME:-$HOME/.quipu}
  mkdir -p "$home"
  work=$(mktemp -d "$home/download.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM

  get checksums.txt
  get "$archive"
  sum=$(sha256 <"$work/$archive" | cut -d ' ' -f 1)
  tr -d '\r' <"$work/checksums.txt" | grep -qxF "$sum  $archive" ||
    fail "$archive does not match its checksum; nothing was installed" "download it again"
  tar -xf "$work/$archive" -C "$work"
  "$work/quipu" upgrade --force
}

main "$@"
