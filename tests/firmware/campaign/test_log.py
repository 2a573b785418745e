"""`threepenny log`."""

import json
import re
import subprocess
import sys

from firmware.campaign.play import command, join, roll, setting, throw
from threepenny.campaign import Rolled, Source
from threepenny.play.recording import correct_flip


def test_the_history_reads_oldest_first_with_where_it_all_came_from(campaign, path):
    zara = join(campaign, "Zara\n\x1b[2J")
    correct_flip(campaign, throw(campaign, "TTH"), "TTT")
    dice = (Rolled(6, 4, Source.DEVICE), Rolled(4, 1, Source.KEYED))
    roll(campaign, setting(zara, dead=True), headline="Dead", working=("4+1=5",), lines=("Gone.",), dice=dice)
    campaign.undo()
    output = command("log", "--campaign", path, color=True).output
    assert re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d  ", "", output).splitlines() == [
        "     1  Added Zara [2J",
        "     2  Flip TTT: Failure, ability (corrected, read as TTH)",
        "     3  [undone] Injury: Dead",
        "        4+1=5",
        "        Gone.",
        "        From d6 = 4 (device), d4 = 1 (keyed in)",
        "     4  Undid 3, Injury: Dead",
    ]


def test_json_has_a_line_an_entry_with_faces_on_flips(campaign, path):
    throw(campaign, "HHT", "TTT")
    campaign.undo()
    lines = [json.loads(line) for line in command("log", "--json", "--campaign", path).output.splitlines()]
    assert [(line["number"], line.get("faces"), line.get("source"), line["undone"]) for line in lines] == [
        (1, "HHT", "camera", False),
        (2, "TTT", "camera", True),
        (3, None, None, False),
    ]
    assert json.loads(command("log", "--json", "--last", 1, "--campaign", path).output) == lines[-1]


def test_no_campaign_yet_is_an_empty_log_but_a_mistyped_file_is_an_error(home, path):
    result = command("log", "--json")
    assert (result.exit_code, result.output, home.exists()) == (0, "", False)
    result = command("log", "--campaign", path)
    assert (result.exit_code, path.exists()) == (1, False)
    assert "There is no campaign at" in result.output


def test_a_path_that_leads_nowhere_is_no_traceback():
    assert "There is no campaign at" in command("log", "--campaign", "~nobody-at-all/x").output


def test_these_commands_do_not_wait_for_opencv():
    modules = ", ".join(
        f"threepenny.cli.campaign.{name}" for name in ("log", "recap", "fairness", "campaigns", "tables")
    )
    check = f"import sys, {modules}; sys.exit('cv2' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
