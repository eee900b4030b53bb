#!/usr/bin/env bash
# The names of this system's $archive in a release, and of the $executable in it.
# shellcheck disable=SC2034

case $(uname -s) in
Linux) system=linux executable=naga-parity ;;
Darwin) system=macos executable=naga-parity ;;
*) system=windows executable=naga-parity.exe ;;
esac
archive=naga-parity-$system-$(uname -m).tar.gz
