# shellcheck shell=bash
# Sourced by the other scripts, which each install what they need.

# Installs those of the given Debian packages that are missing.
need_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

need_build_packages() {
  need_packages cmake g++ ninja-build pkg-config libabsl-dev libboost-graph-dev libcli11-dev \
    libeigen3-dev libicu-dev libprotobuf-dev libsimgrid-dev libyaml-cpp-dev protobuf-compiler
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
