import doctest
from pathlib import Path

import pytest

import threepenny_rules
from rules.reference import reference
from threepenny_rules import list_procedures
from threepenny_rules.model import house
from threepenny_rules.model.game import Game

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_python_examples_run():
    failed, tried = doctest.testfile(str(DOCS / "python-rules.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


@pytest.mark.slow
def test_the_reference_is_as_the_code_writes_it(request):
    page, written = DOCS / "procedures.md", reference()
    if request.config.getoption("--update-docs"):
        page.write_text(written, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == written


def test_every_public_name_is_documented():
    page = (DOCS / "python-rules.md").read_text(encoding="utf-8")
    assert [name for name in threepenny_rules.__all__ if f"`{name}" not in page] == []


def test_the_rules_page_has_each_house_rule_with_its_default():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    settings = {key: value for key, value in house.values(Game()).items() if not key.startswith("pennies-")}
    assert [key for key, value in settings.items() if f"| `{key}` | `{value}`" not in page] == []


def test_the_released_procedures_keep_their_names():
    released = """
        adjust adventure attack bleeding character check colours condition cousins damage day drain duel edit
        encounter fight flip grapple handy hirelings hiring house idea injury item loot maneuver morale night
        race races reinforcements research rest revive save sheet skill sneak stats table takeover travel
        treat underground wages
    """
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert set(released.split()) <= set(list_procedures())
    assert [name for name in list_procedures() if f"`{name}`" not in page] == []
