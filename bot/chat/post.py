"""A message before it is sent."""

import io
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

from bot.chat import taps
from bot.chat.taps import Tap
from bot.language import current
from bot.language.markup import LONGEST_POST, lines, member, role
from bot.pictures import Picture

_LONGEST_CONTENT = 2000
_ROW_LENGTH = 5


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    tap: Tap
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    tap: Tap
    description: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """Choosing an option is the same as tapping a button with that option's id."""

    placeholder: str
    options: Sequence[Option]
    disabled: bool = False
    picks: int = 1
    """If two must be picked, their taps are joined."""
    of_members: Tap | None = None
    """With this, Discord lists the members in place of any options, and a choice is this tap."""


Row = Sequence[Button] | Menu


def in_rows(buttons: Sequence[Button], length: int = _ROW_LENGTH) -> list[Row]:
    return [buttons[start : start + length] for start in range(0, len(buttons), length)]


@dataclass(frozen=True, slots=True)
class Download:
    data: bytes
    filename: str


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    picture: Picture | None = None
    rows: Sequence[Row] = ()
    pings: Sequence[int] = ()
    """It notifies these members and no others, and mentions any that its text does not."""
    role_pings: Sequence[int] = ()
    files: Sequence[Download] = ()
    is_silent: bool = False
    """In a DM or a group, a new message notifies even with no mention."""
    language: str = field(default_factory=current)
    """Anything that is added on its way is worded in this."""

    def for_sending(self) -> dict[str, Any]:
        parts = self.for_editing()
        parts["silent"] = self.is_silent
        parts["files"] = parts.pop("attachments")
        parts["allowed_mentions"].users = [*map(discord.Object, self.pings)]
        parts["allowed_mentions"].roles = [*map(discord.Object, self.role_pings)]
        return {name: value for name, value in parts.items() if value}

    def in_words(self) -> "Post":
        """Return it with its picture's alt text in place of the picture."""
        if self.picture is None:
            return self
        return replace(self, text=lines(self.text, f"> {self.picture.alt}"), picture=None)

    def for_editing(self) -> dict[str, Any]:
        """Names every part, so that nothing of the old message is left behind by accident."""
        mentions = [*map(role, self.role_pings), *map(member, self.pings)]
        content = lines(self.text, " ".join(each for each in mentions if each not in self.text))
        if is_long := len(content) > _LONGEST_CONTENT:
            content = " ".join(mentions)  # In an embed they would ping nobody.
        picture = self.picture
        files = []
        if picture:
            data = io.BytesIO(picture.data)
            files.append(discord.File(data, picture.filename, description=picture.alt))
        for each in self.files:
            files.append(discord.File(io.BytesIO(each.data), each.filename, description=self.text))
        return {
            "content": content or None,
            "embeds": [discord.Embed(description=self.text[:LONGEST_POST])] if is_long else [],
            "attachments": files,
            "view": _Layout(self.rows) if self.rows else None,
            "allowed_mentions": discord.AllowedMentions.none(),
        }


class Sketch(NamedTuple):
    """This is a post whose picture is still to be drawn, by a worker process."""

    text: str
    drawing: Callable[[], Picture] | None
    rows: Sequence[Row] = ()

    async def drawn(self, draw: Callable[[Callable[[], Picture]], Awaitable[Picture]]) -> Post:
        return Post(self.text, await draw(self.drawing) if self.drawing else None, self.rows)


def taps_in(message: discord.Message) -> Iterable[Tap]:
    for row in message.components:
        for control in getattr(row, "children", ()):
            if tap := taps.read(control.custom_id or ""):
                yield tap


class _Layout(discord.ui.View):
    """A stopped view is only a layout: discord.py keeps nothing, and taps are routed by their ids.

    It writes its own components, because making an Item for each would slow every tap.
    """

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {
                "type": ComponentType.action_row.value,
                "components": [_menu(row, number)]
                if isinstance(row, Menu)
                else [*map(_button, row)],
            }
            for number, row in enumerate(self._rows)
            if row
        ]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": ComponentType.button.value,
        "custom_id": str(button.tap),
        "label": button.label,
        "style": button.style.value,
        "disabled": button.disabled,
    } | ({"emoji": {"name": button.emoji}} if button.emoji else {})


def _menu(menu: Menu, row: int) -> dict[str, Any]:
    shown = {"placeholder": menu.placeholder, "disabled": menu.disabled}
    if menu.of_members:
        return shown | {"type": ComponentType.user_select.value, "custom_id": str(menu.of_members)}
    options = [
        {"label": option.label, "value": str(option.tap)}
        | ({"description": option.description} if option.description else {})
        for option in menu.options
    ]
    return shown | {
        "type": ComponentType.string_select.value,
        "custom_id": str(taps.MenuRow(row)),
        "options": options,
        "min_values": menu.picks,
        "max_values": menu.picks,
    }
