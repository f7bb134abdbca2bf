"""The kinds of value that settings take, as people type them."""

import calendar
import re
from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from collabplex.errors import suggestion

NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_-]*"


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _check_name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise ValueError(
            "this name goes into file names, so it takes only ASCII letters, digits, _ and -. "
            "Put free text under `title`"
        )
    return name


def _day_of(value: Any, last: bool) -> date:
    """The first or last day of a year, a month or a day."""
    parts = re.fullmatch(r"(\d{4})(?:[-/](\d\d?))?(?:[-/](\d\d?))?", str(value).strip())
    if not parts:
        raise ValueError(f"{value!r} is not a date; write 2003, 2003-06 or 2003-06-30")
    year, month = int(parts[1]), int(parts[2] or (12 if last else 1))
    return date(year, month, int(parts[3] or (calendar.monthrange(year, month)[1] if last else 1)))


def _existing(path: Path, info: ValidationInfo) -> Path:
    path = Path((info.context or {}).get("folder", "")) / path.expanduser()
    if not path.exists():
        beside = [entry.name for entry in path.parent.glob("*")]
        hint = suggestion(path.name, beside) if beside else "Check the folder."
        raise ValueError(f"{path.absolute()} does not exist. {hint}")
    return path


def _check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"{name!r} is not an encoding; try cp1252, latin-1 or utf-16") from None
    return name


AnyCase = BeforeValidator(_lower_case)
OneOrMore = BeforeValidator(_as_list)
Encoding = Annotated[str, AfterValidator(_check_encoding)]
Name = Annotated[str, AfterValidator(_check_name)]
Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], OneOrMore]
InputPath = Annotated[Path, AfterValidator(_existing)]
FirstDay = Annotated[date, BeforeValidator(partial(_day_of, last=False))]
LastDay = Annotated[date, BeforeValidator(partial(_day_of, last=True))]
NameMode = Annotated[Literal["exact", "folded", "initial"], AnyCase]


class Settings(BaseModel):
    """A closed set of keys, in any letter case. A key without a value has its default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, value: Any) -> Any:
        value = cls._expand(value)
        if not isinstance(value, Mapping):
            return value
        settings: dict[str, Any] = {}
        for key, setting in value.items():
            name = str(key).lower()
            if name not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggestion(name, cls.model_fields)}")
            if name in settings:
                raise ValueError(f"the key {name!r} is given twice")
            settings[name] = setting
        return {name: setting for name, setting in settings.items() if setting is not None}

    @classmethod
    def _expand(cls, value: Any) -> Any:
        """The mapping that a short form stands for."""
        return value
