#!/bin/bash
# Runs a command, as root, where arm64 programs can run. The host's own settings do not change.
set -euo pipefail

if [[ $(uname -m) == aarch64 || -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ]]; then
    exec unshare --mount "$@"
fi

# From Linux 6.7, a user namespace has its own table of interpreters.
# shellcheck disable=SC2016
unshare --user --mount bash -c '
    until grep -q . /proc/self/gid_map; do sleep 0.1; done
    exec unshare --pid --fork --mount-proc bash -ec "
        mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
        cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
        \"\$@\"" - "$@"' - "$@" &
until [[ $(readlink "/proc/$!/ns/user") != "$(readlink /proc/self/ns/user)" ]]; do sleep 0.1; done
for map in uid_map gid_map; do echo '0 0 65536' >"/proc/$!/$map"; done
wait $!
