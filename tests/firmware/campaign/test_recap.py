"""The recap, read as plain text and through a Markdown parser."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from firmware.campaign.play import command, join, roll, setting, throw
from threepenny.campaign import CampaignError
from threepenny.campaign.recap import as_text, recap
from threepenny_rules.model import sheets, traits

markdown = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def sections(text):
    parts = (part.strip().split("\n\n", 1) for part in text.split("\n## ")[1:])
    return {title: body.splitlines() for title, body in parts}


def test_an_evening(campaign):
    zara, bex = join(campaign, "Zara"), join(campaign, "Bex")
    join(campaign, "Long gone", dead=True)
    throw(campaign, "HHH")
    campaign.new_evening()
    throw(campaign, "HHT", "TTT")
    campaign.edit("Whose?", lambda game: traits.claim(game, "2", zara))
    campaign.edit("Naming", lambda game: sheets.name_trait(game, "2", "Walks through walls"))
    roll(campaign, setting(zara, dead=True), headline="Dead", lines=("Zara dies.",), notable="death")
    campaign.undo()
    roll(campaign, headline="Arm, 9 days", lines=("Zara's arm needs 9 days.",), notable="injury")
    roll(campaign, setting(bex, dead=True), headline="Dead", lines=("Bex dies.",), notable="death")
    roll(campaign, title="Morale", headline="Stays")
    throw(campaign, "TTT")
    campaign.undo()

    text = recap(campaign)
    assert text.startswith("# Outer Rim, evening 2\n\nPlayed on 2")
    assert ": 2 flips (1 success, 1 failure) and 3 rolls.\n" in text
    parts = sections(text)
    sheet = parts.pop("Sheets")
    assert parts == {
        "New abilities and hindrances": ["- Zara's ability 1: Walks through walls"],
        "Injuries": ["- Injury: Arm, 9 days. Zara's arm needs 9 days."],
        "Deaths": ["- Injury: Dead. Bex dies."],
        "Flips": ["1. HHT: Success", "2. TTT: Failure, and an ability"],
        "Other rolls": ["- Morale: Stays."],
    }
    assert [line for line in sheet if line.startswith("#")] == ["### Zara", "### Bex"]
    assert all(f"- {line}" in sheet for line in sheets.sheet(campaign.game, zara)[1:])


def test_a_death_that_the_fm_marks_counts_unless_it_is_unmarked(campaign):
    zara = join(campaign)
    for dead in (True, False, True):
        campaign.edit("Edit", setting(zara, dead=dead))
        assert sections(recap(campaign)).get("Deaths") == (["- Zara died."] if dead else None)


def test_earlier_evenings_are_there_by_number(campaign, path):
    join(campaign)
    campaign.new_evening()
    throw(campaign, "TTT")
    campaign.new_evening()
    assert recap(campaign).startswith("# Outer Rim, evening 2\n\nNo flips or rolls.\n\n## Sheets")
    first = command("recap", "--evening", 1, "--campaign", path).output
    assert sections(first)["Flips"] == ["1. TTT: Failure, and an ability"]
    with pytest.raises(CampaignError, match="has had 2 evenings"):
        recap(campaign, 3)


def test_before_any_play():
    assert command("recap").output == "# Campaign 1, evening 1\n\nNo flips or rolls.\n"


def test_no_name_becomes_markup(campaign):
    name = "<script>*x*</script>\n# [a](b)"
    zara = join(campaign, name, notes="1. > `x`")
    roll(campaign, setting(zara, dead=True), title=name, lines=(name,))
    html = markdown.render(recap(campaign))
    assert html.count("&lt;script&gt;*x*&lt;/script&gt; # [a](b)") == 4
    assert "<li>1. &gt; `x`</li>" in html


@pytest.mark.parametrize(
    "text", ["Zoë O'Hara 🐙", "R&D", "d6+1 - 2 < 3 > 1", "snake_case", "No. 1 (#2)!", "-3 STR"]
)
def test_ordinary_text_gains_no_backslashes(text):
    assert as_text(text) == text


@given(st.text("ab1 \n\\`*_[]()<>&#;!~+-.=|:/", max_size=12))
@example("&amp; <b> &#1;")
@example("~~~")
@example("--")
@example("1) a_ __b__")
def test_any_text_renders_as_itself(typed):
    for start, blocks in (("- ", 7), ("### ", 3), ("1. ", 7)):
        if typed.strip():
            tokens = markdown.parse(start + as_text(typed))
            assert len(tokens) == blocks
            shown = [(child.type, child.content) for child in tokens[blocks // 2].children]
            assert shown == [("text", " ".join(typed.split()))]
