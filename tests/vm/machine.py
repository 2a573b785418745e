"""An emulated Arm machine with 512 MB, started from a boot partition as a Pi's firmware would start it.

It has no network card. Its clock counts instructions, so a busy host makes it slow but trips no watchdog.
"""

import base64
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from firmware.card.cards import written

MODEL, REVISION = "Raspberry Pi Zero 2 W Rev 1.0", "902120"
PATIENCE = 600  # seconds of the host's
QEMU = ("qemu-system-aarch64", "-cpu", "cortex-a53", "-m", "512", "-nic", "none", "-display", "none")


def call(*words, **options):
    return subprocess.run(
        list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


def until(wanted, what, patience=PATIENCE):
    end = time.monotonic() + patience
    while not (found := wanted()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.5)
    return found


class Machine:
    def __init__(self, cache, folder):
        self.cache, self.folder = cache, folder
        self._qemu, self._restarts = None, False

    def flash(self, files):
        """A new card, with these files on its boot partition."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        self._here(
            "qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", self.cache / "root.img", "root.qcow2"
        )
        self._here(*QEMU, "-M", "virt,dumpdtb=board.dtb")
        self._here("fdtput", "-t", "s", "board.dtb", "/", "model", MODEL)
        self._here("fdtput", "-p", "-t", "x", "board.dtb", "/system", "linux,revision", REVISION)
        self._write_boot(written(self.folder / "bootfs", files))

    @contextmanager
    def card_in_a_pc(self):
        """The boot partition as a folder. Changes to it are written back."""
        assert not self.is_on
        boot = self.folder / "bootfs"
        shutil.rmtree(boot)
        boot.mkdir()
        self._here("mcopy", "-s", "-i", "boot.img", "::*", boot)
        yield boot
        self._write_boot(boot)

    def _write_boot(self, boot):
        (self.folder / "boot.img").unlink(missing_ok=True)
        self._here("mformat", "-C", "-F", "-T", 256 * 2048, "-i", "boot.img", "::")
        self._here("mcopy", "-s", "-i", "boot.img", *boot.iterdir(), "::")

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def power_on(self):
        line, config = (
            self._here("mtype", "-i", "boot.img", name) for name in ("::cmdline.txt", "::config.txt")
        )
        self._restarts = "systemd.run_success_action=reboot" in line
        i2c = any(setting.startswith("dtparam=i2c_arm=on") for setting in config.splitlines())
        if " resize" in line:  # Pi OS's initramfs removes it
            with self.card_in_a_pc() as boot:
                (boot / "cmdline.txt").write_text(line.replace(" resize", ""))
        (self.folder / "panel").write_bytes(b"")
        options = [
            ("-M", "virt"),
            ("-icount", "shift=0"),
            ("-kernel", self.cache / "vmlinuz"),
            ("-initrd", self.cache / "initrd"),
            ("-dtb", "board.dtb"),
            ("-append", f"{line.strip()} board.i2c={i2c:d}"),
            ("-drive", "if=virtio,file=root.qcow2"),
            ("-drive", "if=virtio,file=boot.img,format=raw"),
            ("-chardev", "file,id=console,path=console.txt,append=on"),
            ("-serial", "chardev:console"),
            ("-device", "virtio-serial"),
            ("-chardev", "socket,id=agent,path=agent,server=on,wait=off"),
            ("-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0"),
            ("-chardev", "file,id=panel,path=panel"),
            ("-device", "virtserialport,chardev=panel,name=panel"),
            ("-no-reboot",),
        ]
        self._qemu = subprocess.Popen(
            [*QEMU, *(word for option in options for word in option)], cwd=self.folder
        )

    def start(self):
        """Returns once it takes commands. A boot that ends in a restart is followed by the next."""

        def answers():
            if not self.is_on:
                self.power_on()
            if self._restarts:
                return False
            with suppress(OSError):
                return self._ask("guest-ping", seconds=5) == {}

        until(answers, "the machine to start")

    def cut_power(self):
        if self.is_on:
            self._qemu.kill()
            self._qemu.wait()

    def wait_until_off(self):
        until(lambda: not self.is_on, "the machine to stop")

    def shut_down(self):
        self.run("systemd-run --on-active=1 systemctl poweroff")
        self.wait_until_off()

    def run(self, script, user="root", check=True, patience=PATIENCE):
        """The output of a shell script."""
        words = ["--login", user, "--command", f"exec 2>&1; {script}"]
        if user == "root":
            words = ["--user", user, "--", "bash", "-c", words[-1]]
        pid = self._ask("guest-exec", {"path": "runuser", "arg": words, "capture-output": True})

        def ended():
            status = self._ask("guest-exec-status", pid)
            return status["exited"] and status

        status = until(ended, script, patience)
        output = base64.b64decode(status.get("out-data", "")).decode(errors="replace")
        assert not check or status.get("exitcode") == 0, f"{script}\n{output}"
        return output.strip()

    def _ask(self, order, arguments=None, seconds=PATIENCE):
        """QEMU's guest agent may still hold answers to questions that were given up."""
        number = int.from_bytes(os.urandom(4))
        with socket.socket(socket.AF_UNIX) as agent:
            agent.settimeout(seconds)
            agent.connect(str(self.folder / "agent"))
            agent.sendall(json.dumps({"execute": order, "arguments": arguments or {}, "id": number}).encode())
            for answer in map(json.loads, agent.makefile("rb")):
                if answer.get("id") == number:
                    assert "return" in answer, answer
                    return answer["return"]
        raise ConnectionError("the machine has stopped")

    def _here(self, *words):
        return call(*words, cwd=self.folder)
