"""Character sheets, hirelings, and naming abilities and hindrances."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, jsonify

from threepenny.errors import ThreepennyError
from threepenny.web.routes.keeper import Keeper
from threepenny.web.routes.sent import field, optional_field, texts
from threepenny_rules.model import sheets, traits
from threepenny_rules.model.game import SOMEONE, Game, Trait
from threepenny_rules.words import clean_text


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
        name = clean_text(values.get("name", who.name if who else ""), "Name")
        title = f"{name}'s sheet" if key else f"{name} joins"
        keeper.edit(title, lambda game: sheets.edit_character(game, key, values))
        return Response(status=204)

    @party.post("/traits/name")
    def name_trait() -> Response:
        key, name = field("id", str), field("name", str)
        game = keeper.game()
        title = f"{traits.title(game, _trait(game, key))}: {clean_text(name, 'A name') or 'no name'}"
        keeper.edit(title, lambda game: sheets.name_trait(game, key, name))
        return Response(status=204)

    @party.post("/traits/owner")
    def claim() -> Response:
        key, owner = field("id", str), field("character", str)  # empty for Someone

        def change(game: Game) -> None:
            if owner and owner not in game.characters:
                raise ThreepennyError("That character is gone. Look at the sheets again.")
            if owner != _trait(game, key).character:
                traits.claim(game, key, owner)

        game = keeper.game()
        name = game.characters[owner].name if owner in game.characters else SOMEONE
        keeper.edit(f"Whose {_trait(game, key).kind}: {name}", change)
        return Response(status=204)

    return party


def _trait(game: Game, key: str) -> Trait:
    if key not in game.traits:
        raise ThreepennyError("That flip was undone meanwhile. Look at the sheets again.")
    return game.traits[key]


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
