"""Dataclasses to JSON and back."""

import json
from typing import Any, TypeVar

import cattrs

from threepenny.errors import ThreepennyError

T = TypeVar("T")


class Unfit(ThreepennyError):
    """A value that is not what its field holds."""


_converter = cattrs.Converter()
_sparing = cattrs.Converter(omit_if_default=True)


def of(value: Any) -> Any:
    return json.loads(dumps(value))


def dumps(value: Any, *, defaults: bool = True) -> str:
    """A fact that JSON has no form for, such as a fraction, is kept as its text."""
    converter = _converter if defaults else _sparing
    text = json.dumps(converter.unstructure(value), ensure_ascii=False, separators=(",", ":"), default=str)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise Unfit("the text has a broken character") from error
    return text


def loads(text: str, kind: type[T]) -> T:
    try:
        return _converter.structure(json.loads(text), kind)
    except cattrs.BaseValidationError as error:
        raise Unfit("; ".join(cattrs.transform_error(error, path=kind.__name__))) from error
    except (ValueError, TypeError) as error:
        raise Unfit(str(error)) from error
