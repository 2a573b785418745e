#!/bin/bash
# Raspberry Pi OS runs this once. That boot may have no network, so the work is left to a service.
# With --now the service starts in this boot, and otherwise in the next.
set -eu
here=$(dirname "$0")
exec >>"$here/../threepenny-log.txt" 2>&1

echo "== The Pi has found Threepenny on its card."
install -m 644 "$here/threepenny-install.service" /etc/systemd/system/
systemctl --quiet enable threepenny-install.service
sync
if [[ ${1:-} == --now ]]; then systemctl --no-block start threepenny-install.service; fi
