#!/usr/bin/env bash
# Builds an archive for each platform, and SHA256SUMS. Needs go, tar and zip.
set -euo pipefail

if [[ $# -lt 1 || $# -gt 2 || ! $1 =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]]; then
	echo "usage: scripts/release.sh v1.2.3 [FOLDER, by default dist in the checkout]" >&2
	exit 2
fi
for tool in go tar zip; do
	command -v "$tool" >/dev/null || { echo "release.sh: $tool is not installed" >&2; exit 2; }
done

version=$1
root=$(cd "$(dirname "$0")/.." && pwd)
out=${2:-$root/dist}
mkdir -p "$out"
out=$(cd "$out" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$stage"

for os in linux darwin windows; do
	for arch in amd64 arm64; do
		name=mathvet_${version#v}_${os}_$arch
		mkdir "$name"
		# Given a folder, go build adds .exe where it is needed.
		CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -C "$root" -trimpath \
			-ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/mathvet
		cp "$root/LICENSE" "$root/README.md" "$name"
		if [[ $os == windows ]]; then
			zip -qr "$name.zip" "$name"
		else
			tar -czf "$name.tar.gz" "$name"
		fi
		rm -r "$name"
	done
done

# macOS has shasum in place of sha256sum.
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" mathvet_* >SHA256SUMS

# Nothing reaches the folder unless every build has succeeded.
mv -- * "$out"
cat "$out/SHA256SUMS"
