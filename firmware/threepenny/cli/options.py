"""Options and arguments that several commands share. `play` reads them before OpenCV has loaded."""

import click


def _checked_width(ctx: click.Context, param: click.Parameter, penny_px: float | None) -> float | None:
    if penny_px is None:
        return None
    from threepenny_vision.errors import VisionError
    from threepenny_vision.reading.finding.circles import check_penny_px

    try:
        check_penny_px(penny_px)
    except VisionError as error:
        raise click.BadParameter(str(error)) from error
    return penny_px


penny_px_option = click.option(
    "--penny-px",
    type=float,
    metavar="N",
    callback=_checked_width,
    help="A penny's width in the picture, in pixels. Without it, the width is worked out.",
)
coins_option = click.option("--coins", metavar="SET", help="Read with this taught set alone.")
photos_argument = click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
