"""A card that `firstrun.sh` sets up, with the first release and a campaign on it."""

from pathlib import Path

from firmware.card.cards import FIRSTRUN
from vm.console import Console
from vm.machine import call
from vm.steps import INSTALL_PATIENCE, LOG, USER, add_photos, entries, finished_install, run_card_command

PROJECT = Path(__file__).parents[2]
FIRST_RELEASE = "1bcd72d"


def test_a_blank_card_with_no_network_says_so(machine):
    machine.flash(FIRSTRUN)
    with machine.card_in_a_pc() as boot:
        run_card_command(boot)
    machine.start()
    Console(machine).wait_for("No network")
    assert "Check the Wi-Fi name" in machine.run(f"cat {LOG}")
    assert machine.run("ls /var/tmp/imager-ran")
    machine.cut_power()


def test_the_first_release_installs_and_makes_a_campaign(machine):
    machine.flash(FIRSTRUN)
    with machine.card_in_a_pc() as boot:
        call("git", "archive", "--output", boot / "release.tar", FIRST_RELEASE, cwd=PROJECT)
        add_photos(boot)
    machine.start()
    machine.run("mkdir old; tar -xmf /boot/firmware/release.tar -C old", USER)
    machine.run(f"bash /home/{USER}/old/hardware/install.sh --user {USER}", patience=INSTALL_PATIENCE)
    machine.run(
        """set -e
        echo 'join_seconds = 5  # mine' >.config/threepenny/settings.toml
        threepenny campaigns new Ours
        for seed in 1 2; do
            threepenny roll morale --defaults --seed $seed --campaign .local/share/*/campaigns/Ours.sqlite
        done""",
        USER,
    )
    machine.shut_down()


def test_the_card_command_upgrades_it_and_keeps_the_campaign(machine):
    machine.start()
    Console(machine).wait_for("Set up the camera")
    before = entries(machine)
    assert len(before) == 2
    machine.shut_down()
    with machine.card_in_a_pc() as boot:
        run_card_command(boot)
    machine.start()
    machine.run("room router-on")
    finished_install(machine)
    console = Console(machine)
    console.wait_for("Starting")
    console.wait_for("Set up the camera")
    assert "card" in machine.run("threepenny --help", USER)
    for old, new in zip(before, entries(machine), strict=True):
        assert old.items() <= new.items()
    assert "join_seconds = 5  # mine" in machine.run("cat .config/threepenny/settings.toml", USER)
    assert "systemd.run" not in machine.run("cat /boot/firmware/cmdline.txt")
