"""Character sheets, hirelings, and naming abilities and hindrances."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, jsonify

from threepenny.errors import ThreepennyError
from threepenny.web.routes.keeper import Keeper
from threepenny.web.routes.sent import field, optional_field, texts
from threepenny_rules import sheets, traits
from threepenny_rules.game import Game


def routes(keeper: Keeper) -> Blueprint:
    party = Blueprint("party", __name__)

    @party.get("/party/form")
    def form() -> Response:
        return jsonify(fields=list(map(asdict, sheets.EDITABLE.values())), blank=sheets.values(Game(), None))

    @party.get("/party")
    def everyone() -> Response:
        game = keeper.game()
        return jsonify(
            characters=[_character(game, key) for key in game.characters],
            traits=[
                {"id": key, "title": traits.title(game, trait), **asdict(trait)}
                for key, trait in game.traits.items()
            ],
            races=[{"id": key, "lines": sheets.race_sheet(race)} for key, race in game.races.items()],
            factions=[asdict(faction) for faction in game.factions.values()],
        )

    @party.post("/party")
    def edit() -> Response:
        key, values = optional_field("id", str), texts("values")
        who = keeper.game().characters.get(key or "")
        name = " ".join(values.get("name", who.name if who else "").split())
        title = f"{name}'s sheet" if key else f"{name} joins"
        keeper.edit(title, lambda game: sheets.edit_character(game, key, values))
        return Response(status=204)

    @party.post("/traits")
    def name_or_claim() -> Response:
        key, name, owner = field("id", str), optional_field("name", str), optional_field("character", str)

        def change(game: Game) -> None:
            if key not in game.traits or (owner and owner not in game.characters):
                raise ThreepennyError("That was undone meanwhile. Look at the sheets again.")
            if name is not None:
                sheets.name_trait(game, key, name)
            if owner is not None and owner != game.traits[key].character:
                traits.claim(game, key, owner)

        game = keeper.game()
        title = traits.title(game, game.traits[key]) if key in game.traits else ""
        keeper.edit(f"{title} {'named' if owner is None else 'given an owner'}", change)
        return Response(status=204)

    return party


def _character(game: Game, key: str) -> dict[str, Any]:
    who = game.characters[key]
    name, *lines = sheets.sheet(game, key)
    values = sheets.values(game, key)
    return {
        "id": key,
        "name": name,
        "role": who.role,
        "present": who.present,
        "lines": lines,
        "values": values,
    }
