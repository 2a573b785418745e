"""The boot partition of a freshly written card, for each way that Raspberry Pi OS takes Imager's settings."""

CONFIG = "#dtparam=i2c_arm=on\ncamera_auto_detect=1\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
KERNEL = "console=ttyAMA0 root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait"
RUN = (
    "systemd.run=/boot/firmware/firstrun.sh systemd.run_success_action=reboot "
    "systemd.unit=kernel-command-line.target"
)

CLOUD_INIT = {
    "config.txt": CONFIG,
    "cmdline.txt": f"{KERNEL} resize ds=nocloud;i=imager-1\n",
    "meta-data": "instance-id: imager-1\n",
    "user-data": """#cloud-config
hostname: tray
users:
- name: fm  # the builder's own
  gecos: "Zoë"
  shell: /bin/bash

runcmd:
  - [ touch, /var/tmp/imager-ran ]
  - |
    true

timezone: Etc/UTC
""",
    "network-config": """network:
  version: 2
  renderer: NetworkManager
  wifis:
    wlan0:
      dhcp4: true
      access-points:
        "Home":
          password: "home password"
""",
}

FIRSTRUN = {
    "config.txt": CONFIG,
    "cmdline.txt": f"{KERNEL} {RUN}\n",
    "firstrun.sh": """#!/bin/bash
useradd --create-home --shell /bin/bash fm
touch /var/tmp/imager-ran
install -m 600 /dev/stdin /etc/NetworkManager/system-connections/home.nmconnection <<WIFI
[connection]
id=Home
type=wifi
[wifi]
ssid=Home
[wifi-security]
key-mgmt=wpa-psk
psk=home password
WIFI
rm -f /boot/firmware/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/firmware/cmdline.txt
exit 0
""",
}

# After its first start, cloud-init's files are still there, and have been used.
USED = CLOUD_INIT | {"cmdline.txt": f"{KERNEL} ds=nocloud;i=imager-1\n"}


def written(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder
