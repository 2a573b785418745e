"""Options that several commands share."""

import click

penny_px_option = click.option("--penny-px", type=float, metavar="N", help="A penny's width in pixels.")
coins_option = click.option("--coins", metavar="SET", help="Read with this taught set alone.")
