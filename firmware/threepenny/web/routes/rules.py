"""House rules, the missing Beliefs, and the FM's own tables."""

from dataclasses import asdict

from flask import Blueprint, Response, jsonify

from threepenny.web.routes.keeper import Keeper
from threepenny.web.routes.sent import field
from threepenny_rules.model import house
from threepenny_rules.tables import own_tables
from threepenny_rules.words import clean_text


def routes(keeper: Keeper) -> Blueprint:
    rules = Blueprint("rules", __name__)

    @rules.get("/rules")
    def everything() -> Response:
        game = keeper.game()
        values = house.values(game)
        return jsonify(
            rules=[{"id": key, "value": values[key], **asdict(rule)} for key, rule in house.RULES.items()],
            beliefs=own_tables.beliefs_text(game),
            tables=[
                {"id": table.name, "dice": own_tables.notation(table), "text": own_tables.table_text(table)}
                for table in game.tables.values()
            ],
        )

    @rules.post("/rules")
    def set_rule() -> Response:
        key, value = field("key", str), field("value", str)
        label = house.RULES[key].label if key in house.RULES else key
        keeper.edit(f"House rule: {label}", lambda game: house.set_rule(game, key, value))
        return Response(status=204)

    @rules.post("/beliefs")
    def set_beliefs() -> Response:
        text = field("text", str)
        keeper.edit("Beliefs", lambda game: own_tables.set_beliefs(game, text))
        return Response(status=204)

    @rules.post("/tables")
    def add_table() -> Response:
        name, text = field("name", str), field("text", str)
        keeper.edit(_title("Table", name), lambda game: own_tables.add_table(game, name, text))
        return Response(status=204)

    @rules.post("/tables/remove")
    def remove_table() -> Response:
        name = field("name", str)
        keeper.edit(_title("Table removed", name), lambda game: own_tables.remove_table(game, name))
        return Response(status=204)

    return rules


def _title(what: str, name: str) -> str:
    return f"{what}: {clean_text(name, 'A name')}" if name.strip() else what
