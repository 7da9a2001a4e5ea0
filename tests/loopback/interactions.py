"""What a member does, as the gateway tells it to the bot."""

import discord

from tests.loopback.commands import SLASH, USER_MENU
from tests.loopback.model import BOT_ID, user_payload
from tests.loopback.places import ACCOUNT_INSTALL

_SUBCOMMAND, _STRING, _INTEGER, _BOOLEAN, _USER, _ROLE = 1, 3, 4, 5, 6, 8
_OPTION_TYPES = {str: _STRING, int: _INTEGER, bool: _BOOLEAN}
_OF_AN_ACCOUNTS_APP = discord.Permissions(
    attach_files=True, embed_links=True, mention_everyone=True
)


def slash_command(room, name, options):
    name, _, subcommand = name.partition(" ")
    data = {"id": "1", "name": name, "type": SLASH, "options": []}
    for key, value in options.items():
        kind = (
            _USER
            if key in ("opponent", "player")
            else _ROLE
            if key == "role"
            else _OPTION_TYPES[type(value)]
        )
        data["options"].append(
            {"name": key, "type": kind, "value": str(value) if kind >= _USER else value}
        )
        if kind == _USER:
            data["resolved"] = _resolved(room, value)
        if kind == _ROLE:
            role = {"id": str(value), "name": "champion", "permissions": "0", "position": 1}
            data["resolved"] = {"roles": {str(value): role | {"colors": {"primary_color": 0}}}}
    if subcommand:
        data["options"] = [{"name": subcommand, "type": _SUBCOMMAND, "options": data["options"]}]
    return data


def half_typed(room, name, option, typed):
    data = slash_command(room, name, {option: typed})
    (option,) = data["options"][0].get("options", data["options"])
    option["focused"] = True
    return data


def filled_form(form, typed):
    """`form` is as the bot sent it, with one text field."""
    (row,) = form["components"]
    field = row.get("component") or row["components"][0]
    filled = {"type": field["type"], "custom_id": field["custom_id"], "value": typed}
    inside = {"component": filled} if "component" in row else {"components": [filled]}
    return {"custom_id": form["custom_id"], "components": [{"type": row["type"], **inside}]}


def user_command(room, name, target_id):
    target = {"target_id": str(target_id), "resolved": _resolved(room, target_id)}
    return {"id": "1", "name": name, "type": USER_MENU, **target}


def payload(asked, kind, data):
    room, place = asked.channel.room, asked.channel.room.place
    is_accounts = place.install == ACCOUNT_INSTALL
    told = {
        "id": str(asked.id),
        "token": str(asked.id),
        "application_id": str(BOT_ID),
        "version": 1,
        "type": kind,
        "data": data,
        "context": place.context,
        "authorizing_integration_owners": {
            str(place.install): str(asked.installer_id if is_accounts else room.server_id)
        },
        "channel": (room.told_channel or dict)(asked.channel.payload()),
        "channel_id": str(asked.channel.id),
        "app_permissions": str(_OF_AN_ACCOUNTS_APP.value if is_accounts else room.permissions),
        "attachment_size_limit": 10 * 2**20,
    }
    if asked.original:
        told["message"] = asked.original.payload()
    if not place.is_server:
        return told | {"user": user_payload(asked.user_id)}
    return told | {
        "guild_id": str(room.server_id),
        "guild": {"id": str(room.server_id), "locale": "en-US", "features": []},
        "member": room.member(asked.user_id),
    }


def _resolved(room, user_id):
    member = room.member(user_id)
    users = {"users": {str(user_id): member.pop("user")}}
    return users | {"members": {str(user_id): member}} if room.place.is_server else users
