#!/usr/bin/env bash
# Installs whichever toolchains are missing on Debian 12 or 13. It can be interrupted and run again.
set -euo pipefail

# Each entry is `program:package`, wanted unless the program is on the PATH, or a package alone, or `conda:program`
# for a program from conda-forge.
TOOLCHAINS=(
  gcc:gcc
  g++:g++
  libc6-dev
  libasan8
  libubsan1
  addr2line:binutils
  python3:python3
  python3-numpy
  python3-pytest
  tzdata
  pypy3:pypy3
  javac:default-jdk-headless
  junit4
  junit5
  rustc:rustc
  conda:dotnet
)
TEST_TOOLS=(
  bwrap:bubblewrap
  chromium:chromium
  pdftotext:poppler-utils
  fonts-noto-cjk
  xmllint:libxml2-utils
  redis-server:redis-server
  zip:zip
  mcs:mono-mcs
  git:git
  conda:actionlint
  conda:node-lts
  conda:python-3.13
)
# The package and JavaScript are tested on this too, as the program node-lts.
NODE_LTS=26
DOTNET=10
SWIFT_PACKAGES=(swiftlang swiftlang-dev libc6-dev libstdc++-14-dev g++)
# Umpire itself runs in the Debian 13 root, so it needs Node there.
ROOT_PACKAGES=("${SWIFT_PACKAGES[@]}" nodejs)

# Umpire looks in /opt/umpire/bin. With another prefix, put its bin folder on the PATH.
PREFIX=${UMPIRE_TOOLCHAINS_PREFIX:-/opt/umpire}
SWIFT_ROOT=$PREFIX/trixie
APT_GET=(env DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 apt-get -y -q -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300)
PATH=$PATH:/usr/sbin:/sbin
umask 022

fail() {
  echo "toolchains: $*" >&2
  exit 1
}

has() { command -v "$1" > /dev/null; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Whether dpkg has finished installing all these packages in the given root.
has_packages() {
  local root=$1 states
  shift
  states=$(dpkg-query --admindir="$root/var/lib/dpkg" -W -f '${db:Status-Status}\n' "$@" 2> /dev/null) &&
    ! grep -qvx installed <<< "$states"
}

apt_packages=()
conda_packages=()
needs_swift_root=false

want() {
  local entry name
  for entry in "$@"; do
    name=${entry#*:}
    case $entry in
      conda:*) has "$name" || [[ -x $PREFIX/bin/$name ]] || conda_packages+=("$name") ;;
      *:*) has "${entry%%:*}" || apt_packages+=("$name") ;;
      *) has_packages '' "$name" || apt_packages+=("$name") ;;
    esac
  done
}

want_kotlin() {
  if has kotlinc && ! [[ $(command -v kotlinc) -ef $PREFIX/bin/kotlinc ]]; then
    if [[ $(kotlinc -version 2>&1) =~ kotlinc-jvm\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 2)); then return; fi
    echo "toolchains: $(command -v kotlinc) is not a working Kotlin 2, so put $PREFIX/bin before it on the PATH" >&2
  fi
  [[ -x $PREFIX/bin/kotlinc ]] || conda_packages+=(kotlin)
}

want_swift() {
  if has swiftc && ! has_packages '' swiftlang; then return; fi
  if [[ $debian == 13 ]]; then
    want "${SWIFT_PACKAGES[@]}"
  elif ! has_packages "$SWIFT_ROOT" "${ROOT_PACKAGES[@]}"; then
    needs_swift_root=true
  fi
}

apt_install() {
  # Finishes what an interrupted run left. If another apt holds the lock, the next command waits for it.
  as_root env DEBIAN_FRONTEND=noninteractive dpkg --configure -a || true
  as_root "${APT_GET[@]}" install --no-install-recommends "$@"
}

# The link comes last, so it stands for a complete install.
conda_install() {
  local package home program link name wanted
  for package in "$@"; do
    home=$PREFIX/$package program=bin/$package link=$package name=$package wanted=(--no-deps "$package")
    if [[ $package == node-lts ]]; then program=bin/node name=nodejs wanted=("nodejs=$NODE_LTS"); fi
    if [[ $package == python-3.13 ]]; then program=bin/python3 name=python wanted=(python=3.13); fi
    if [[ $package == dotnet ]]; then program=lib/dotnet/dotnet name=dotnet-sdk wanted=("dotnet-sdk=$DOTNET"); fi
    if [[ $package == kotlin ]]; then program=libexec/kotlin/bin/kotlinc link=kotlinc; fi
    if ! compgen -G "$home/conda-meta/$name-*.json" > /dev/null; then
      has micromamba || fail "$package comes from conda-forge, which needs micromamba. Install it as the" \
        '"Micromamba Installation" page of the Mamba documentation says, put it on the PATH, and run this again.'
      as_root rm -rf "$home"
      as_root "$(command -v micromamba)" create -y -p "$home" -c conda-forge --override-channels "${wanted[@]}"
    fi
    [[ -x $home/$program ]] || fail "$home has no $program. Delete that folder and run this again."
    as_root ln -sfn "$home/$program" "$PREFIX/bin/$link"
  done
}

# Debian 12 has no Swift. The base system appears by a rename, and apt can resume the rest.
install_swift_root() {
  local partial=$SWIFT_ROOT.partial
  if [[ ! -d $SWIFT_ROOT ]]; then
    as_root rm -rf --one-file-system "$partial"
    # In a mount namespace of its own, an interrupted debootstrap leaves nothing mounted.
    as_root unshare --mount debootstrap --variant=minbase trixie "$partial"
    as_root mv -T "$partial" "$SWIFT_ROOT"
  fi
  as_root chroot "$SWIFT_ROOT" env DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 dpkg --configure -a || true
  as_root chroot "$SWIFT_ROOT" "${APT_GET[@]}" update
  as_root chroot "$SWIFT_ROOT" "${APT_GET[@]}" install --fix-broken --no-install-recommends "${ROOT_PACKAGES[@]}"
  as_root chroot "$SWIFT_ROOT" apt-get clean
}

titles=()
pids=()

# Runs a part beside the others. Its output is shown only if it fails.
start() {
  local title=$1
  shift
  echo "Installing $title"
  "$@" < /dev/null > "$logs/${#pids[@]}" 2>&1 &
  titles+=("$title")
  pids+=($!)
}

finish() {
  local part failures=0
  for part in "${!pids[@]}"; do
    wait "${pids[part]}" && continue
    tail -n 30 "$logs/$part" >&2
    echo "toolchains: could not install ${titles[part]}" >&2
    failures=$((failures + 1))
  done
  ((failures == 0))
}

install_missing() {
  if ((EUID != 0)); then
    has sudo || fail 'run this as root, or install sudo'
    sudo true
  fi
  as_root mkdir -p "$PREFIX/bin"
  # The parts inherit the lock, so a second run also waits for any that outlive an interrupted one.
  exec 9< "$PREFIX"
  flock 9
  logs=$(mktemp -d)
  trap 'rm -rf "$logs"' EXIT

  if ((${#conda_packages[@]} > 0)); then start "${conda_packages[*]} from conda-forge" conda_install "${conda_packages[@]}"; fi
  local needs_debootstrap=false
  if $needs_swift_root && ! has debootstrap; then needs_debootstrap=true; fi
  if $needs_debootstrap || ((${#apt_packages[@]} > 0)); then
    as_root "${APT_GET[@]}" -qq update || echo 'toolchains: some package lists could not be updated' >&2
  fi
  if $needs_debootstrap; then apt_install debootstrap > /dev/null; fi
  if $needs_swift_root; then start "Swift in a Debian 13 root at $SWIFT_ROOT" install_swift_root; fi
  if ((${#apt_packages[@]} > 0)); then start "${apt_packages[*]} with apt" apt_install "${apt_packages[@]}"; fi
  finish
}

# Umpire uses the first python3 on the PATH, and it is not ours to change.
check_numpy() {
  hash -r
  python3 -c 'import numpy' 2> /dev/null ||
    fail "$(command -v python3) has no numpy. Run \"python3 -m pip install numpy\", or put /usr/bin first on the PATH."
}

case $* in
  '') ;;
  --with-test-tools) want "${TEST_TOOLS[@]}" ;;
  *) fail 'usage: npm run toolchains [-- --with-test-tools]' ;;
esac
debian=$(. /etc/os-release 2> /dev/null && [[ $ID == debian ]] && echo "${VERSION_ID:-}") || true
[[ $debian == 1[23] ]] || fail 'this needs Debian 12 or 13. Elsewhere, "umpire doctor" says what to install.'

want "${TOOLCHAINS[@]}"
want_kotlin
# Debian's Go is years old, and Umpire uses the newest that it finds.
[[ -x $PREFIX/bin/go ]] || conda_packages+=(go)
want_swift
if $needs_swift_root || ((${#apt_packages[@]} + ${#conda_packages[@]} > 0)); then install_missing; fi
check_numpy
echo 'Every toolchain is installed.'
