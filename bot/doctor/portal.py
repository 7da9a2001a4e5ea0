"""Checks the application's settings in Discord's developer portal."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import parse_qsl

import discord

from bot.chat import permissions
from bot.doctor.diagnosis import Diagnosis, note, ok, problem, warning

_POLICIES = {
    "privacy_policy_url": "Privacy Policy URL",
    "terms_of_service_url": "Terms of Service URL",
}
_SERVERS_TO_APPLY = 75
_GUILD_INSTALL = "0"
_USER_INSTALL = "1"
_AUTHORISE = re.compile(
    r"https://(?:\w+\.)?discord(?:app)?\.com/(?:api/(?:v\d+/)?)?oauth2/authorize/?\?([^#]*)"
)


def check(application: Mapping[str, Any]) -> Iterator[Diagnosis]:
    if application.get("interactions_endpoint_url"):
        yield problem("Clear Interactions Endpoint URL in the portal: it takes every tap.")
    if application.get("bot_require_code_grant"):
        yield problem(
            "Turn off Requires OAuth2 Code Grant on the portal's Bot page: "
            "with it on, no invite link adds the bot."
        )
    contexts = application.get("integration_types_config")
    if contexts and _GUILD_INSTALL not in contexts:
        yield problem(
            "The app cannot be added to servers. On the portal's Installation page, "
            "tick Guild Install under Installation Contexts."
        )
    elif not application.get("bot_public"):
        yield note("Public Bot is off, so only its owner can add it, with the invite link above.")
    elif link := application.get("custom_install_url"):
        yield _custom_link(link, application)
    else:
        yield _default_install(application)
    yield _account_install(application)


def check_terms(application: Mapping[str, Any], server_count: int) -> Iterator[Diagnosis]:
    """Check what Discord's developer terms ask for, and what its verification will."""
    lacking = [name for key, name in _POLICIES.items() if not application.get(key)]
    if lacking:
        yield note(
            f"The portal's General Information page has no {' or '.join(lacking)}. Discord's terms "
            "ask every app for a privacy policy, and verification needs both."
        )
    else:
        yield ok("The portal links a privacy policy and terms of service.")
    flags = (application.get("bot") or {}).get("public_flags", 0)
    if server_count >= _SERVERS_TO_APPLY and not flags & discord.UserFlags.verified_bot.value:
        yield warning(
            f"The bot is in {server_count:,} servers, and cannot join more than 100 until Discord "
            "has verified it. Apply now, on the portal's App Verification page."
        )


def _account_install(application: Mapping[str, Any]) -> Diagnosis:
    """Report on account installs, which are never a problem, as servers work without them."""
    contexts = application.get("integration_types_config") or {}
    if _USER_INSTALL not in contexts:
        return note(
            "The app cannot be added to accounts, so the account link will not work. On the "
            "portal's Installation page, tick User Install under Installation Contexts. Then "
            "restart the bot, so that it registers its commands for accounts."
        )
    settings = (contexts[_USER_INSTALL] or {}).get("oauth2_install_params") or {}
    if "applications.commands" not in settings.get("scopes", ()):
        return note(
            "The account link works, but Add App does not add the commands to an account. On the "
            "portal's Installation page, under Default Install Settings, give User Install the "
            "scope applications.commands."
        )
    return ok("User Install is on, so the app can be added to accounts.")


def _default_install(application: Mapping[str, Any]) -> Diagnosis:
    context = (application.get("integration_types_config") or {}).get(_GUILD_INSTALL) or {}
    settings = context.get("oauth2_install_params") or application.get("install_params")
    if not settings:
        return note("The portal has no default install settings, so share the invite link above.")
    cure = (
        "On the portal's Installation page, choose Discord Provided Link. Under Default Install "
        "Settings, give Guild Install the scopes applications.commands and bot, and these "
        f"permissions: {_lacking(0)}."
    )
    return _judge(settings["scopes"], int(settings["permissions"]), cure)


def _custom_link(link: str, application: Mapping[str, Any]) -> Diagnosis:
    authorise = _AUTHORISE.match(link)
    if not authorise:
        return note(
            "Add App opens a custom page, which was not checked. "
            "It should lead to the invite link above."
        )
    query = dict(parse_qsl(authorise[1]))
    cure = "On the portal's Installation page, set the Custom URL to the invite link above."
    if query.get("client_id") != str(application["id"]):
        return problem(f"Add App adds another application. {cure}")
    if query.get("integration_type", _GUILD_INSTALL) != _GUILD_INSTALL:
        return problem(f"Add App installs to an account, and not to a server. {cure}")
    if query.keys() == {"client_id"}:
        return _default_install(application)
    granted = query.get("permissions", "")
    return _judge(query.get("scope", "").split(), int(granted) if granted.isdecimal() else 0, cure)


def _judge(scopes: list[str], granted: int, cure: str) -> Diagnosis:
    # The bot scope brings applications.commands with it.
    if "bot" not in scopes:
        return problem(f"Add App lacks the bot scope, so the bot does not join the server. {cure}")
    if lacking := _lacking(granted):
        return problem(f"Add App does not ask for {lacking}. {cure}")
    return ok("Add App asks for the bot scope and every permission.")


def _lacking(granted: int) -> str:
    lacking = permissions.missing(discord.Permissions(granted), permissions.EVERYTHING)
    return ", ".join(name.english for name in lacking)
