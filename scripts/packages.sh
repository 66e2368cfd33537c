# shellcheck shell=bash
# Sourced by the other scripts, which each install what they need.

compile_packages=(g++ pkg-config libabsl-dev libboost-graph-dev libcli11-dev libeigen3-dev
  libicu-dev libprotobuf-dev libsimgrid-dev libyaml-cpp-dev protobuf-compiler rapidjson-dev)

# Prints those of the given Debian packages that are missing, one to a line.
missing_packages() {
  local package
  for package in "$@"; do
    if [[ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]]; then
      echo "$package"
    fi
  done
}

# Installs them.
need_packages() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

need_build_packages() { need_packages cmake ninja-build "${compile_packages[@]}"; }

# For pip, which brings CMake and Ninja itself and must not call apt: names what is missing.
check_compile_packages() {
  local missing
  mapfile -t missing < <(missing_packages "${compile_packages[@]}")
  ((${#missing[@]} > 0)) || return 0
  if command -v dpkg-query >/dev/null; then
    printf 'Build packages are missing.\n  to fix: sudo apt install %s\n' "${missing[*]}" >&2
    return 1
  fi
  echo "The build needs this system's equivalents of Debian's ${missing[*]}" >&2
}

# need_environment PYTHON FOLDER REQUIREMENTS: makes a virtual environment with just those packages,
# unless it is there already.
need_environment() {
  ! cmp --silent "$3" "$2/requirements.txt" || return 0
  echo "Installing $3 into $2" >&2
  "$1" -m venv --clear "$2"
  "$2/bin/python" -m pip install --quiet --no-deps --no-compile --requirement "$3" >&2
  cp "$3" "$2/requirements.txt"
}
