# shellcheck shell=bash
# Shared by the other scripts: installs missing packages and builds. Everything it says goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Lets ccache serve one checkout from another.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root} CCACHE_NOHASHDIR=1

say() { echo "collide: $*" >&2; }

# What is installed, and what that provides: some builds of nodejs include npm.
installed_names() {
  dpkg-query -W -f='${db:Status-Status} ${Package}, ${Provides}\n' | sed -n 's/^installed //p' | tr ',' '\n' | awk '{print $1}'
}

# The entries of packages.txt for the groups named.
packages_of() {
  local group
  for group in "$@"; do sed -n "s/^$group: //p" "$root/scripts/packages.txt"; done | tr ' ' '\n' | sort -u
}

# install_packages GROUP...
install_packages() {
  if ! command -v apt-get >/dev/null || [ -n "${CONDA_PREFIX:-}" ]; then return; fi
  local entry name installed missing=() chosen=() sudo=()
  installed=$'\n'$(installed_names)$'\n'
  for entry in $(packages_of "$@"); do
    for name in ${entry//|/ }; do [[ $installed == *$'\n'"$name"$'\n'* ]] && continue 2; done
    missing+=("$entry")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { say "install these packages as root, then run this again: ${missing[*]}"; exit 2; }
    sudo=(sudo)
  fi
  say "installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  ${sudo[@]+"${sudo[@]}"} apt-get update -qq </dev/null >&2
  for entry in "${missing[@]}"; do
    for name in ${entry//|/ }; do
      [[ "$(LC_ALL=C apt-cache policy "$name")" =~ Candidate:\ [0-9] ]] && break
    done
    chosen+=("$name")
  done
  ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${chosen[@]}" </dev/null >&2
}

# install_conda_programs GROUP... Each program gets a folder in .cache/conda, and goes on the PATH.
install_conda_programs() {
  local name prefix
  for name in $(packages_of "$@"); do
    if command -v "$name" >/dev/null; then continue; fi
    prefix=$root/.cache/conda/$name
    if [ ! -x "$prefix/bin/$name" ]; then
      command -v micromamba >/dev/null || { say "install $name, or micromamba to fetch it; its tests cannot run"; continue; }
      say "installing with micromamba: $name"
      micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$name" </dev/null >&2
    fi
    export PATH=$PATH:$prefix/bin
  done
}

# configure PRESET [CMAKE-OPTION...]
configure() {
  local log
  if ! log=$(cd "$root" && cmake --preset "$@" 2>&1 </dev/null); then
    echo "$log" >&2
    say "the build needs a C++20 compiler, CMake 3.22, Ninja and these (by their Debian names):"
    packages_of build test | xargs | fold -s -w 100 >&2
    say "without apt, environment.yml has them all: see docs/installing.md"
    exit 2
  fi
}

# build DIRECTORY [TARGET...]. Quiet when there is nothing to do.
build() {
  local directory=$root/$1 log
  shift
  if [ ! -e "$directory/collide" ]; then
    say "building in $directory; the first build takes a few minutes"
    ninja -C "$directory" -j "$(cores)" "$@" </dev/null >&2 || exit 2
  elif ! log=$(ninja -C "$directory" -j "$(cores)" "$@" 2>&1 </dev/null); then
    echo "$log" >&2
    exit 2
  fi
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }
