#!/bin/sh
# Makes sure that the named tools exist: installs them on Debian, and elsewhere names what is missing.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

# Prints the Debian packages that supply a tool, or nothing when it is already there.
packages_for() {
  case $1 in
    cc) has cc || echo gcc libc6-dev ;;
    c++) has c++ || echo g++ ;;
    emcc) has emcc || echo emscripten ;;
    cmocka) echo '#include <stdarg.h>
#include <cmocka.h>' | cc -E - >/dev/null 2>&1 || echo libcmocka-dev ;;
    chromium) [ -n "${CHROMIUM:-}" ] || has chromium || has google-chrome || echo chromium fonts-dejavu-core ;;
    firefox) [ -n "${FIREFOX:-}" ] || has firefox-esr || has firefox || echo firefox-esr ;;
    WebKitWebDriver) has WebKitWebDriver || echo webkit2gtk-driver ;;
    xvfb-run) has xvfb-run || echo xvfb xauth ;;
    *) has "$1" || echo "$1" ;;
  esac
}

missing=$(for tool in "$@"; do packages_for "$tool"; done | xargs)
[ -n "$missing" ] || exit 0

if ! has apt-get; then
  echo "Please install these (by their Debian names) and run make again: $missing" >&2
  exit 1
fi
echo "Installing with apt-get: $missing"
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
