"""A card that `firstrun.sh` sets up, as on Bookworm."""

from firmware.card.cards import FIRSTRUN
from vm.console import Console
from vm.steps import LOG, run_card_command


def test_a_blank_card_with_no_network_says_so(machine):
    machine.flash(FIRSTRUN)
    with machine.card_in_a_pc() as boot:
        run_card_command(boot)
    machine.start()
    Console(machine).wait_for("No network")
    assert "Check the Wi-Fi name" in machine.run(f"cat {LOG}")
    assert machine.run("ls /var/tmp/imager-ran")
