"""A simulated server with the real bot in it, and the things that members do there."""

import asyncio
import io
import shutil
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatch
from functools import partial
from unittest.mock import patch

import discord
import simcord
from PIL import Image
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http import router

from bot import app
from bot.chat import permissions
from bot.demo import simulated_locales
from bot.rules import Pair, Ultimate, read_record
from bot.rules.ultimate import board_of, board_span
from bot.storage import backups, restoring

START = datetime(2026, 3, 2, 12, tzinfo=UTC)
"""A Monday."""
_IDS_OF_THE_FIRST_COMMANDS = 15
"""Skipped, so that the server and its members have the ids that the released databases hold."""


def text_of(message):
    return "\n".join([message.content, *(embed.description for embed in message.embeds)]).strip()


def controls(message):
    return [control for row in message.components for control in row.children]


def labels(message):
    """Of the buttons that can be tapped."""
    return [c.label for c in controls(message) if isinstance(c, discord.Button) and not c.disabled]


def tap_id(message, label):
    return next(c.custom_id for c in controls(message) if getattr(c, "label", None) == label)


def answer(result):
    """The last message that an interaction produced."""
    return (result.followups[-1] if result.followups else result.response).message


def private(result):
    """The text of an interaction's answer, which must be private."""
    assert answer(result).flags.ephemeral
    return text_of(answer(result))


class World:
    def __init__(self, database):
        self.database = database
        self.members_locale = self.servers_locale = "en-US"
        self.given_names = ""
        """Words of the members' own, other than their names, that the bot may repeat."""
        self.locales = {}
        """By id, for the members and servers that have another."""

    async def __aenter__(self):
        self._with_locales = simulated_locales(
            lambda user_id: self.locales.get(user_id, self.members_locale),
            lambda server_id: self.locales.get(server_id, self.servers_locale),
        )
        self._with_locales.__enter__()
        self.env = simcord.Env(await self._assemble(), settle_timeout=120)
        # By default it looks for a quiet bot every 50 ms, which makes a simulated week slow.
        self.env._settle_internal = partial(self.env._settle_internal, idle=0.002)
        self.backend = self.env.backend
        self.backend.clock.advance((START - self.env.now()).total_seconds() - 1)
        await self.env.start()
        self.backend.clock.advance(1)
        for _ in range(_IDS_OF_THE_FIRST_COMMANDS):
            self.backend.snowflake()
        self.server, self.channel = self.add_server("Home")
        self.alice, self.bob, self.carol = map(self.add_member, ("alice", "bob", "carol"))
        self.manager = self.add_manager(self.server)
        await self.env.settle()
        return self

    async def __aexit__(self, *failure):
        self._with_locales.__exit__(None, None, None)
        await self.env.shutdown()
        await self._process.aclose()

    async def _assemble(self):
        self._process = AsyncExitStack()
        self.bot = await self._process.enter_async_context(app.assemble(self.database, 1))
        self.services = self.bot.services
        return self.bot

    def add_server(self, name):
        """The bot gets exactly what its invite link asks for."""
        server = self.env.create_guild(name, preferred_locale=self.servers_locale)
        self.grant(permissions.EVERYTHING, server)
        return server, server.create_text_channel("games")

    def grant(self, held, server=None):
        roles = self.backend.guilds[(server or self.server).id].roles.values()
        next(role for role in roles if role.managed).permissions = held.value

    def deny(self, channel, member_id=None, **flags):
        member_id = member_id or self.backend.bot_user.id
        denied = discord.Permissions(**flags).value
        self.backend.set_overwrite(
            channel.id, Overwrite(member_id, OverwriteType.MEMBER, 0, denied)
        )

    def add_member(self, name, **options):
        return self.server.add_member(self.env.create_user(name), **options)

    def add_manager(self, server):
        role = server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        return server.add_member(self.env.create_user("manager"), roles=[role])

    async def play_in_place(self):
        await self.manager.slash(self.channel, "settings threads", enabled=False)

    async def wait(self, **duration):
        await self.env.advance_time(timedelta(**duration).total_seconds())

    async def wait_until(self, moment):
        await self.wait(seconds=(datetime.fromisoformat(moment) - self.env.now()).total_seconds())

    async def stop(self):
        """With no warning, and no chance to finish what it is doing."""
        await self.env._detach_bot()
        await self._process.aclose()

    async def start(self):
        await simcord.env._attach_bot(self.env, await self._assemble())

    async def restart(self, **downtime):
        await self.stop()
        self.backend.clock.advance(timedelta(**downtime).total_seconds())
        await self.start()

    def back_up(self):
        backup = self.database.with_name("copy.sqlite")
        backups.back_up(self.database, backup)
        return backup

    async def restore(self, backup, *, by_hand=False):
        """By hand, the database that it replaces is lost."""
        await self.stop()
        if by_hand:
            shutil.copy(backup, self.database)
        else:
            restoring.restore(self.database, backup)
        await self.start()
        await self.wait(seconds=30)

    async def as_the_bot(self, use_case, *arguments):
        """Only inside the bot is the clock the simulated one."""
        with self.env._bot_scope():
            return await use_case(self.services, *arguments)

    def gateway_event(self, name, *arguments):
        with self.env._bot_scope():
            self.bot.dispatch(name, *arguments)

    async def let_run(self):
        """Give the bot a moment, where waiting for it to settle would never end."""
        await asyncio.sleep(0.05)

    @property
    def bot_member(self):
        return simcord.MemberActor(
            self.env, self.server, simcord.UserHandle(self.env, self.backend.bot_user)
        )

    def notified(self, member):
        """How many messages have pinged a member, deleted ones included."""
        return sum(
            member.id in (body.get("data") or body).get("allowed_mentions", {}).get("users", ())
            for body in (request.json for request in self.env.http_requests)
            if isinstance(body, dict)
        )

    async def die_at(self, path, action):
        """Start `action`, and stop the bot dead just after Discord carries out a matching call."""
        dispatch, reached = router.dispatch, asyncio.Event()

        def dispatch_then_die(backend, method, called, **request):
            response = dispatch(backend, method, called, **request)
            if method != "GET" and fnmatch(called, path):
                reached.set()
                raise asyncio.CancelledError
            return response

        with patch.object(router, "dispatch", dispatch_then_die):
            action()
            await asyncio.wait_for(reached.wait(), 30)

    def slow_down(self, path, seconds, monkeypatch):
        """Matching calls take that long on the simulated clock."""
        dispatch = router.dispatch

        def dispatch_slowly(backend, method, called, **request):
            backend.clock.advance(seconds if fnmatch(called, path) else 0)
            return dispatch(backend, method, called, **request)

        monkeypatch.setattr(router, "dispatch", dispatch_slowly)

    async def sql(self, query, *parameters):
        return [tuple(row) for row in await self.services.db.reader.all(query, parameters)]

    @property
    def thread(self):
        return self.channel.threads[-1]

    def posts(self, channel):
        """The bot's public messages, oldest first."""
        visible = channel.history()
        return [m for m in visible if m.author.bot and not m.is_system() and not m.flags.ephemeral]

    def live_boards(self, channel):
        return [m for m in self.posts(channel) if m.attachments and m.components]

    def board(self, channel):
        return self.live_boards(channel)[-1]

    def reread(self, message):
        stored = self.backend.get_message(message.channel.id, message.id)
        return simcord.results.to_discord_message(self.env, stored)

    def is_deleted(self, message):
        return message.id not in self.backend.messages[message.channel.id]

    def picture(self, message):
        return self.backend.cdn.get(message.attachments[0].url)

    def position(self, message):
        return read_record(Image.open(io.BytesIO(self.picture(message))).text["record"])

    def pinged(self, message):
        return list(self.backend.get_message(message.channel.id, message.id).ping_user_ids)

    async def tap_move(self, member, message, move):
        """Make a move with the controls, in however many taps it takes. Returns the last result."""
        position = self.position(message)
        for menu in controls(message):
            if getattr(menu, "min_values", 1) == 2:
                picked = [each.value for each in menu.options if each.label in map(str, move)]
                return await member.select(message, picked, custom_id=menu.custom_id)
        if isinstance(position, Ultimate) and len(position.lit_boards) > 1:
            steps = [board_span(board_of(move)), move]
        else:
            steps = list(move) if isinstance(move, Pair) else [move]
        for step in steps:
            result = await self.choose(member, self.reread(message), str(step))
        return result

    async def choose(self, member, message, label):
        for control in controls(message):
            for option in getattr(control, "options", ()):
                if option.label == label:
                    return await member.select(message, [option.value], custom_id=control.custom_id)
        return await member.click(message, label=label)

    async def confirm(self, member, asked):
        return await member.click(answer(asked), label="Confirm")

    async def take_help(self, member, board, label="Hint"):
        """The first in a game, which asks."""
        await member.click(board, label=label)
        return await member.click(self.reread(board), label="Confirm")

    def send_tap(self, member, message, custom_id):
        """A tap as a lagging client sends it: whatever the message holds by now, and no waiting."""
        stored = self.backend.get_message(message.channel.id, message.id)
        data = {"custom_id": custom_id, "component_type": 2}
        return self._send(member, message.channel.id, 3, data, stored)

    def send_command(self, member, channel, name):
        command = self.backend.find_command(name, None)
        return self._send(member, channel.id, 2, {"id": command["id"], "name": name, "type": 1})

    async def force_tap(self, member, message, custom_id):
        result = self.send_tap(member, message, custom_id)
        await self.env.settle()
        return result

    def _send(self, member, channel_id, kind, data, message=None):
        record, payload = interactions.base_payload(
            self.backend,
            type=kind,
            channel_id=channel_id,
            guild_id=member.guild.id,
            user_id=member.id,
            data=data,
        )
        if message:
            payload["message"] = dict(serializers.message_payload(self.backend, message))
            record.source_message_id = message.id
        self.backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(self.env, record)

    async def start_match(self, x=None, o=None, **options):
        """An unrated match in which `x` plays X, unless `side` says otherwise."""
        x, o = x or self.alice, o or self.bob
        offered = await x.slash(self.channel, "challenge", opponent=o, **{"side": "X"} | options)
        await o.click(offered.response, custom_id=controls(offered.response.message)[0].custom_id)
        return offered.response.message

    def to_move(self, channel):
        members = (self.alice, self.bob, self.carol)
        return next(m for m in members if f"Your turn, {m.mention}" in self.board(channel).content)

    async def play_match(self, channel, moves):
        for move in moves.split():
            await self.to_move(channel).slash(channel, "move", at=move)

    def check_discords_limits(self):
        """Those that the simulator does not enforce."""
        for channel in self.backend.channels.values():
            assert len(channel.name or "") <= 100
        for channel_id, messages in self.backend.messages.items():
            for stored in messages.values():
                message = simcord.results.to_discord_message(self.env, stored)
                assert all(0 < len(file.description) <= 1024 for file in message.attachments)
                assert all(len(each.custom_id) <= 100 for each in controls(message)), channel_id
                assert not message.mention_everyone
