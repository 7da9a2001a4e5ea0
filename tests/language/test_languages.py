"""Who reads which language. The other tests here check the same in the pseudo-languages."""

import re

import pytest
from simcord import interactions

from bot import language
from bot.chat import registration
from bot.chat.board import words
from bot.chat.words import labels
from bot.features.daily.wording import PLAY_ULTIMATE_DAILY, STOP_REMINDERS
from bot.features.lessons.commands import HELP
from bot.features.matches.wording.challenges import ACCEPT
from bot.features.playing import wording as playing_wording
from bot.features.playing.wording import NONE
from bot.features.privacy.wording import CONFIRM_ERASURE
from bot.features.settings.wording.server import WELCOME
from bot.language import _, every_language, locale_of, speaking
from bot.language.markup import length
from bot.pictures import Banner, draw_board
from tests.simulated import dailies
from tests.simulated.pseudo import MEMBERS, Interpreter
from tests.simulated.tour import Tour
from tests.simulated.world import answer, controls, private, text_of
from tests.simulated.world import labels as labels_of

pytestmark = pytest.mark.real_languages


def said(phrase, spoken):
    with speaking(spoken):
        return phrase()


def languages_of(message, label=labels.RESIGN):
    return {spoken for spoken in every_language() if said(label, spoken) in labels_of(message)}


async def test_members_acting_at_once_each_get_their_own_language(world):
    spoken = {world.alice: "de", world.bob: "ja", world.carol: "ru"}
    world.locales = {member.id: locale for member, locale in spoken.items()}
    dailies_begun = {
        member: world.send_command(member, world.channel, "daily") for member in spoken
    }
    questions = {member: world.send_command(member, world.channel, "forget") for member in spoken}
    await world.env.settle()
    for member, own in spoken.items():
        shown = answer(dailies_begun[member])
        assert languages_of(shown) == {own}
        with speaking(own):
            banner = Banner(
                shown.attachments[0]
                .description.split(_("{side} to move.").format(side="X"))[0]
                .strip()
            )
            assert world.picture(shown) == draw_board(world.position(shown), banner=banner).data
        assert private(questions[member]) == said(CONFIRM_ERASURE, own)


@pytest.mark.parametrize(("locale", "spoken"), [("es-419", "es_ES"), ("th", "en_GB")])
async def test_a_locale_without_a_catalogue(world, locale, spoken):
    world.members_locale = locale
    assert private(await world.alice.slash(world.channel, "games")) == said(NONE, spoken)


async def test_a_members_choice_outlasts_a_restart_until_it_is_undone(world):
    world.members_locale = "de"
    assert "日本語" in private(await world.alice.slash(world.channel, "preferences", language="ja"))
    await world.restart()
    for member, spoken in ((world.alice, "ja"), (world.bob, "de")):
        assert private(await member.slash(world.channel, "games")) == said(NONE, spoken)
    assert "Deutsch" in private(
        await world.alice.slash(world.channel, "preferences", language="auto")
    )


async def test_a_game_carries_on_when_its_servers_language_changes(world):
    world.members_locale, world.servers_locale = "ko", "ru"
    await world.start_match()
    first = world.board(world.thread)
    assert languages_of(first) == {"ru"}
    assert "Deutsch" in private(await dailies.change(world, "language", language="de"))
    await world.tap_move(world.alice, first, world.position(first).parse("e5"))
    assert languages_of(world.board(world.thread)) == {"de"}
    await dailies.change(world, "language", language="auto")
    await world.bob.slash(world.thread, "move", at="d4")
    assert languages_of(world.board(world.thread)) == {"ru"}
    assert world.position(world.board(world.thread)).record == "ultimate e5 d4"


async def test_background_posts_use_what_was_stored(world):
    world.members_locale, world.servers_locale = "tr", "pl"
    await dailies.change(world, "announce", channel=world.channel)
    await world.alice.slash(world.channel, "preferences", reminder=True)
    await world.restart(hours=1)
    await world.wait(hours=21)
    assert languages_of(world.posts(world.channel)[-1], PLAY_ULTIMATE_DAILY) == {"pl"}
    (reminder,) = world.alice.user.dm_channel.history()
    assert languages_of(reminder, STOP_REMINDERS) == {"tr"}


async def test_the_welcome_is_in_the_servers_language_and_a_manager_can_change_it(world):
    world.servers_locale = "uk"
    server, channel = world.add_server("New")
    await world.env.settle()
    world.gateway_event("guild_join", await world.bot.fetch_guild(server.id))
    await world.env.settle()
    welcome = world.posts(channel)[-1]
    assert welcome.content == said(WELCOME, "uk")
    member = server.add_member(world.env.create_user("dana"))
    assert "Manage Server" in private(await world.choose(member, welcome, "Deutsch"))
    await world.choose(world.add_manager(server), welcome, "Deutsch")
    assert world.reread(welcome).content == said(WELCOME, "de")


async def test_with_no_server_each_turn_is_in_its_players_language(world, monkeypatch):
    payload_for = interactions.base_payload

    def between_friends(backend, **parts):
        record, payload = payload_for(backend, **parts)
        payload["authorizing_integration_owners"] = {"1": str(world.alice.id)}
        payload["user"] = payload.pop("member")["user"]
        del payload["guild_id"], payload["guild_locale"]
        payload["context"], payload["channel"] = 2, {"id": payload["channel_id"], "type": 1}
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", between_friends)
    world.locales = {world.alice.id: "de", world.bob.id: "ja"}
    offered = answer(await world.alice.slash(world.channel, "challenge", side="X"))
    assert languages_of(offered, ACCEPT) == {"de"}
    await world.bob.click(offered, label=said(ACCEPT, "de"))
    assert languages_of(world.board(world.channel)) == {"de"}
    await world.alice.slash(world.channel, "move", at="e5")
    assert languages_of(world.board(world.channel)) == {"ja"}


async def test_a_language_is_kept_only_for_a_known_member_and_is_erased_with_them(world):
    world.members_locale, kept = "fr", "SELECT * FROM member_languages"
    await world.alice.slash(world.channel, "help")
    assert await world.sql(kept) == []
    await world.alice.slash(world.channel, "daily")
    await world.alice.slash(world.channel, "preferences", language="it")
    assert await world.sql(kept) == [(world.alice.id, "it", "fr")]
    asked = answer(await world.alice.slash(world.channel, "forget"))
    await world.alice.click(asked, label=said(labels.CONFIRM, "it"))
    assert private(await world.alice.slash(world.channel, "games")) == said(NONE, "fr")
    assert await world.sql(kept) == []


async def test_a_finished_game_is_suggested_and_found_in_the_members_language(world):
    world.members_locale = "de"
    await world.start_match(game="quantum")
    for member, move in ((world.alice, "a1 b1"), (world.bob, "a2 b2")):
        await member.slash(world.thread, "move", at=move)
    asked = answer(await world.bob.slash(world.thread, "resign"))
    await world.bob.click(asked, label=said(labels.CONFIRM, "de"))
    (choice,) = await world.alice.autocomplete(world.channel, "review", "match", "2 marz gewonnen")
    for typed in (choice["name"], choice["value"]):
        assert answer(await world.alice.slash(world.channel, "review", match=typed)).attachments


@pytest.mark.parametrize(("locale", "typed"), [("ko", "3월 2일"), ("ja", "2日")])
async def test_the_second_of_a_month_is_not_the_twelfth(world, locale, typed):
    for _game in range(2):
        await world.start_match(game="quantum")
        await world.play_match(world.thread, "a1-b1 a2-b2")
        await world.confirm(world.bob, await world.bob.slash(world.thread, "resign"))
        await world.wait(days=10)
    world.members_locale = locale
    (choice,) = await world.alice.autocomplete(world.channel, "review", "match", typed)
    assert "12" not in choice["name"]


def parts_of(command):
    yield command
    for part in (*command.get("options", ()), *command.get("choices", ())):
        yield from parts_of(part)


async def test_commands_keep_their_names_and_fit_in_every_language(world):
    locales = {*map(locale_of, every_language()[1:]), "es-419"}
    for command in await registration.payloads(world.bot.tree):
        total = 0
        for part in parts_of(command):
            names = part.get("name_localizations", {})
            descriptions = part.get("description_localizations", {})
            assert set(descriptions) == (locales if "description" in part else set())
            assert not names or ("value" in part and set(names) == locales)
            longest = [
                max(map(length, [part.get(field, ""), *translations.values()]))
                for field, translations in (("name", names), ("description", descriptions))
            ]
            assert max(longest) <= 100
            assert len(part.get("choices", ())) <= 25
            total += sum(longest) + len(str(part.get("value", "")))
        assert total <= 8000


async def test_commands_are_synced_again_when_only_a_translation_has_changed(world, monkeypatch):
    def syncs():
        return sum(r.method == "PUT" and "/commands" in r.path for r in world.env.http_requests)

    await world.restart()
    assert syncs() == 1
    monkeypatch.setitem(language._catalogue("ko")._catalog, HELP.english, "도움말")
    await world.restart()
    assert syncs() == 2
    assert world.backend.find_command("help", None)["description_localizations"]["ko"] == "도움말"


@pytest.mark.parametrize("locale", ["ru", "ja"])
async def test_a_tour_with_the_longest_names(world, locale):
    seen = await Tour(world, locale, names=("_" * 32, "*" * 32)).take()
    assert len(seen) > 80
    for message, _picture in seen:
        assert not re.search(r"[{}]|\w\.\.(?!\.)", text_of(message))
        assert all(length(getattr(each, "label", "")) <= 80 for each in controls(message))


async def test_the_interpreter_notices_english_and_the_wrong_language(world, monkeypatch):
    interpreter = Interpreter(world)
    interpreter.install(monkeypatch)
    monkeypatch.setattr(playing_wording, "NONE", lambda: "No games.")
    await world.alice.slash(world.channel, "games")
    monkeypatch.setattr(words, "heading", lambda _: said(playing_wording.HEADING, MEMBERS))
    await world.alice.slash(world.channel, "ultimate")
    assert [fault.split()[:2] for fault in interpreter.faults] == [
        ["English", "['No',"],
        ["The", "wrong"],
    ]
