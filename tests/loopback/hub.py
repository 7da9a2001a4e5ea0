"""A Discord to test against: what it holds, what members do in it, and its bad days."""

import asyncio
import random
import time
from collections import Counter, OrderedDict
from contextlib import asynccontextmanager

from aiohttp import web

from tests.loopback import api, commands, gateway, interactions, messages, model, servers
from tests.loopback.cloudflare import Cloudflare
from tests.loopback.downtime import Downtime
from tests.loopback.limits import Limits
from tests.loopback.model import BOT_ID, Channel, Interaction, Message, Room, snowflake
from tests.loopback.places import ACCOUNT_INSTALL, NO_SERVER, Place

LATENCY, NO_LATENCY = (0.15, 0.4), (0, 0)
FROZEN = ("frozen", None)


async def until(probe, seconds=20, every=0.02):
    """Poll until `probe` returns something true, and return that. None if it never does."""
    deadline = time.perf_counter() + seconds
    while not (value := probe()):
        if time.perf_counter() > deadline:
            return None
        await asyncio.sleep(every)
    return value


class Hub:
    def __init__(self, *, latency=LATENCY, seed=0, shards=1, realistic=False, forgetful=False):
        self.latency, self.chance = latency, random.Random(seed)
        self.realistic = realistic
        """Each server has 35 channels and 25 roles."""
        self.forgetful = forgetful
        """Tables clear away their old games, so that a long run does not grow."""
        self.seconds_to_answer, self.token_seconds = 3, 15 * 60
        self.can_resume = True
        self.logins, self.cloudflare = gateway.Logins(), Cloudflare()
        self.gateway_lag = 0
        """How old an interaction already is when it is sent to the bot."""
        self.servers, self.channels = {}, {}
        self.servers_without_bot = set()
        self.allows_account_installs = True
        self.interactions, self.nonces = OrderedDict(), OrderedDict()
        self.commands = []
        self.rejected_commands = {}
        """By name, what Discord finds wrong with a command's description."""
        self.server_commands = {}
        """By server id."""
        self.application = {}
        """Merged into the application's payload."""
        self.calls = Counter()
        self.on_call = None
        """Is passed each call as it arrives, after the id of the server that it is about."""
        self.futile = Counter()
        """The calls that Discord had to refuse, as the bot could have known."""
        self.invalid = Counter()
        """By status, the 401s and 403s, which count towards a ban as 429s do."""
        self.limits, self.downtime = Limits(), Downtime()
        self.shards = [gateway.Shard(self, number) for number in range(shards)]
        self.events = []
        """A server, an event and its data, for each that the call in hand has caused."""

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    @property
    def connected(self):
        return all(shard.connected for shard in self.shards)

    @property
    def limited_calls(self):
        """Those that count against Discord's global limit."""
        return self.calls.total() - self.calls["callback"] - self.calls["webhook"]

    def shard_of(self, server_id):
        return self.shards[(server_id >> 22) % len(self.shards)]

    def new_server_id(self, shard=None):
        """By default on each shard in turn."""
        server_id, shard = snowflake(), len(self.servers) if shard is None else shard
        return server_id - (((server_id >> 22) - shard) % len(self.shards) << 22)

    def add_room(self, server_id=None, place=Place.SERVER):
        """A new server must be added before the bot connects, which is when it hears of it."""
        room = Room((server_id or self.new_server_id()) if place.is_server else NO_SERVER, place)
        if place.has_bot:
            self.servers.setdefault(room.server_id, []).append(room)
        else:
            self.servers_without_bot.add(room.server_id)
        self.channels[room.id] = Channel(room.id, room)
        return room

    def add_private_thread(self, room, members):
        thread = Channel(snowflake(), room, private=True, members=set(members))
        self.channels[thread.id] = thread
        return thread

    async def add_bot_to(self, thread):
        thread.members.add(BOT_ID)
        joined = thread.payload() | {"member": thread.membership(BOT_ID)}
        await self.dispatch(thread.room.server_id, "THREAD_CREATE", joined)

    def server_created(self, server_id):
        return servers.created(server_id, self.servers[server_id], realistic=self.realistic)

    async def remove_server(self, server_id):
        del self.servers[server_id]
        await self.dispatch(server_id, "GUILD_DELETE", {"id": str(server_id)})

    def is_available(self, server_id):
        return ("unavailable", server_id) not in self.downtime

    async def set_available(self, server_id, is_available):
        self.downtime.set(("unavailable", server_id), not is_available)
        if is_available:
            await self.dispatch(server_id, "GUILD_CREATE", self.server_created(server_id))
        else:
            gone = {"id": str(server_id), "unavailable": True}
            await self.dispatch(server_id, "GUILD_DELETE", gone)

    def fail_rest(self, is_failing=True, server_id=None):
        """503 for one server or for everything. Members' taps go through the same API."""
        self.downtime.set(("rest", server_id), is_failing)

    def is_failing(self, server_id):
        return any(cause in self.downtime for cause in _rest_failures(server_id))

    def seconds_reachable(self, server_id, since, until):
        """For how long, between two times, a tap in this server would have reached the bot."""
        causes = [*_rest_failures(server_id), ("shard", self.shard_of(server_id).number), FROZEN]
        return self.downtime.seconds_free_of(causes, since, until)

    async def drop_gateway(self):
        for shard in self.shards:
            await shard.drop()

    def lose_the_bot(self):
        self.limits.meet_new_process()
        for shard in self.shards:
            shard.detach()

    async def dispatch(self, server_id, event, data):
        await self.shard_of(server_id).dispatch(event, data)

    def say(self, user_id, channel):
        """With only the `guilds` intent, the bot is not told, and cannot read the words."""
        return messages.add(Message(channel, author_id=user_id))

    async def command(self, user_id, channel, name, **options):
        data = interactions.slash_command(channel.room, name, options)
        return await self._invoke(user_id, channel, data)

    async def user_command(self, user_id, channel, name, target_id):
        data = interactions.user_command(channel.room, name, target_id)
        return await self._invoke(user_id, channel, data)

    async def autocomplete(self, user_id, channel, name, option, typed):
        data = interactions.half_typed(channel.room, name, option, typed)
        return await self._interact(user_id, channel, model.AUTOCOMPLETE, data, None)

    async def submit(self, opened, typed):
        """Fill in the form that answered an interaction."""
        data = interactions.filled_form(opened.form, typed)
        return await self._interact(
            opened.user_id, opened.channel, model.FORM, data, opened.original
        )

    async def tap(self, user_id, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(user_id, message.channel, model.TAP, data, message)

    async def pick(self, user_id, message, values):
        """Several options of one menu."""
        data = {"custom_id": message.menu_of_two, "component_type": 3, "values": values}
        return await self._interact(user_id, message.channel, model.TAP, data, message)

    def let_lapse(self, asked):
        """Whatever answer comes will be too late."""
        asked.asked_at -= self.seconds_to_answer

    def revoke_tokens(self, room):
        """Early, so the bot finds out only by using one."""
        for asked in self.interactions.values():
            asked.is_revoked |= asked.channel.room is room

    def age_tokens(self, seconds):
        """To go with a leap of the bot's clock."""
        for asked in self.interactions.values():
            asked.asked_at -= seconds

    async def _invoke(self, user_id, channel, data):
        place = channel.room.place
        must_be_offered = self.commands and place.install == ACCOUNT_INSTALL
        if must_be_offered and (data["type"], data["name"]) not in commands.offered_in(self, place):
            raise LookupError(f"{data['name']} is not offered in {place.value}")
        return await self._interact(user_id, channel, model.COMMAND, data, None)

    async def _interact(self, user_id, channel, kind, data, message):
        installer_id = (message and message.installer_id) or user_id
        asked, room = Interaction(channel, message, user_id, installer_id), channel.room
        if self.is_failing(room.server_id):
            return asked
        self.interactions[asked.id], room.acted_at[user_id] = asked, time.time()
        while next(iter(self.interactions.values())).asked_at < asked.asked_at - self.token_seconds:
            self.interactions.popitem(last=False)
        payload = interactions.payload(asked, kind, data)
        if self.gateway_lag:
            await asyncio.sleep(self.gateway_lag)
        await self.dispatch(room.server_id, "INTERACTION_CREATE", payload)
        return asked

    async def handle(self, request):
        serve = gateway.serve if request.path.startswith("/gateway") else api.serve
        return await serve(self, request)


def _rest_failures(server_id):
    return ("rest", None), ("rest", server_id), ("unavailable", server_id)


@asynccontextmanager
async def loopback_discord(**options):
    hub = Hub(**options)
    runner = web.ServerRunner(web.Server(hub.handle, access_log=None), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    hub.port = runner.addresses[0][1]
    try:
        yield hub
    finally:
        await runner.cleanup()
