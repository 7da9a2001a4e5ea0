"""The commands that the bot registers, and where Discord then offers them."""

from tests.loopback.model import BOT_ID, ApiError, InvalidBody
from tests.loopback.places import ACCOUNT_INSTALL, SERVER_INSTALL

SLASH, USER_MENU, ENTRY_POINT = 1, 2, 4


def globally(hub, method, body):
    if method == "PUT":
        if _has_entry_point(hub.commands) and not _has_entry_point(body):
            raise ApiError(400, 50240)
        for number, command in enumerate(body):
            _check(hub, number, command)
        hub.commands = list(body)
    return _registered(hub.commands)


def in_server(hub, server_id, method, body):
    if method == "PUT":
        hub.server_commands[server_id] = list(body)
    return _registered(hub.server_commands.get(server_id, []))


def offered_in(hub, place):
    """The type and name of each."""
    return {
        (command.get("type", SLASH), command["name"])
        for command in hub.commands
        if place.install in _installs(command)
        if place.context in (command.get("contexts") or [place.context])
    }


def _installs(command):
    return command.get("integration_types") or [SERVER_INSTALL]


def _check(hub, number, command):
    if command.get("type") == USER_MENU and (command.get("description") or command.get("options")):
        raise InvalidBody(f"{number}.description", "A menu has no description or options.")
    if ACCOUNT_INSTALL in _installs(command) and not hub.allows_account_installs:
        raise InvalidBody(f"{number}.integration_types", "The application does not support this.")
    if complaint := hub.rejected_commands.get(command["name"]):
        raise InvalidBody(f"{number}.description", complaint)


def _has_entry_point(commands):
    return any(command.get("type") == ENTRY_POINT for command in commands)


def _registered(commands):
    usual = {"id": "1", "application_id": str(BOT_ID), "type": SLASH, "description": ""}
    return [usual | command for command in commands]
