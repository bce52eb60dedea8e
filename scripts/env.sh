# Sourced by the other scripts: where the project and its outside tools are, and how to install Debian packages.
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export DISAN_LAB=${DISAN_LAB:-$HOME/.cache/disan-lab}
ONEAPI=$DISAN_LAB/oneapi

# Installs those of the named packages that are missing.
need_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "${missing[@]}" >&2
}

need_build_packages() {
  need_packages g++ llvm-22-dev libzstd-dev zlib1g-dev
}

# Builds disan and sets DISAN to it, unless that names a build already. Arguments go to `cargo build`.
need_release_build() {
  [ -z "${DISAN:-}" ] || return 0
  cargo build --release --locked --manifest-path "$ROOT/Cargo.toml" "$@"
  DISAN=${CARGO_TARGET_DIR:-$ROOT/target}/release/disan
}

# Creates a conda-forge environment under the lab, unless it is complete already.
need_environment() {
  local prefix=$DISAN_LAB/$1
  [ ! -f "$prefix/.complete" ] || return 0
  command -v micromamba >/dev/null || {
    echo "This needs micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    return 1
  }
  echo "Installing ${*:2}" >&2
  rm -rf "$prefix"
  micromamba create -qy -p "$prefix" --override-channels -c conda-forge "${@:2}" >&2
  touch "$prefix/.complete"
}

# Unpacks a Debian package under the lab, without installing it or its dependencies.
need_unpacked() {
  local folder=$DISAN_LAB/sources/$1 work
  [ ! -d "$folder" ] || return 0
  mkdir -p "$DISAN_LAB/sources"
  work=$(mktemp -d -p "$DISAN_LAB/sources")
  (cd "$work" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$1" && dpkg -x ./*.deb tree) >&2
  mv "$work/tree" "$folder"
  rm -r "$work"
}

# Runs a command with icpx, the SYCL runtime and Intel's OpenCL CPU device at hand.
with_oneapi() {
  LD_LIBRARY_PATH=$ONEAPI/lib micromamba run -p "$ONEAPI" "$@"
}

# Installs a version of LLVM, from Debian if that has it, and lets the build find it.
use_llvm() {
  need_packages g++ libzstd-dev zlib1g-dev
  case $1 in
    19 | 22) need_packages "llvm-$1-dev" ;;
    *)
      need_environment "llvm-$1" "llvmdev=$1" zlib zstd
      export "LLVM_SYS_${1}1_PREFIX=$DISAN_LAB/llvm-$1"
      ;;
  esac
}
