#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. It is written for the Ubuntu base images.
set -euo pipefail
umask 022

# Keep the languages that your course accepts. Others are pypy3, golang-go, rustc and mono-mcs.
# Install them outside /root, which solutions cannot enter.
LANGUAGES=(g++ python3 python3-pytest openjdk-17-jdk-headless)
NODE_RELEASES=https://nodejs.org/dist/latest-v24.x
SOURCE=$(cd "$(dirname "$0")" && pwd)
[[ -d $SOURCE/problems ]] || SOURCE=/autograder/source

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl gcc libc6-dev tzdata "${LANGUAGES[@]}"

# Ubuntu's own Node is too old for Umpire.
download=$(mktemp -d)
architecture=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
curl -fsSL "$NODE_RELEASES/SHASUMS256.txt" | grep "linux-$architecture\.tar\.gz$" > "$download/sum"
read -r _ archive < "$download/sum"
curl -fsSL -o "$download/$archive" "$NODE_RELEASES/$archive"
(cd "$download" && sha256sum --check sum)
tar -xzf "$download/$archive" -C /usr/local --strip-components=1 --no-same-owner
rm -r "$download"

export PATH=/usr/local/bin:$PATH
npm install --global --prefix /usr/local "$SOURCE"/umpire-judge-*.tgz

# Only root may read the answers.
chmod 700 "$SOURCE"
cd "$SOURCE"
umpire doctor
