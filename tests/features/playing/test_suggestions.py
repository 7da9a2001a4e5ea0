"""Enter sends the first suggestion, by its value or its name. Either means what was typed."""

import pytest

from bot.rules import Square
from tests.simulated.world import answer, labels, private, tap_id


async def offered(world, typed, channel=None, member=None):
    choices = await (member or world.alice).autocomplete(
        channel or world.thread, "move", "at", typed
    )
    assert all(choice["name"] == choice["value"] for choice in choices)
    return [choice["value"] for choice in choices]


async def test_legal_moves_follow_the_typed_one(world, script):
    script("ultimate e5 e4")
    await world.alice.slash(world.channel, "ultimate")
    assert len(await offered(world, "")) == 25
    await world.alice.slash(world.thread, "move", at="e5")
    assert await offered(world, "E") == ["E", "e1", "e2", "e3"]
    assert (await offered(world, "1"))[0] == "d1"
    assert await offered(world, "9") == ["f3"]
    assert await offered(world, "", member=world.bob) == []
    assert await offered(world, "e1" + " " * 99 + "e2") == []


async def test_enter_on_a_taken_square_is_refused(world):
    await world.start_match()
    await world.play_match(world.thread, "e5 d6 a7 b1 f2 g5 b4 e3 d9 c8")
    first, *others = await offered(world, "4")
    assert "g4" in others
    assert "g5 already holds" in private(await world.alice.slash(world.thread, "move", at=first))


async def test_half_a_quantum_mark_is_not_completed(world):
    await world.alice.slash(world.channel, "quantum")
    for typed in ("a1", "1", "a", "a1 a1", "a1 b"):
        first, *_ = await offered(world, typed)
        assert first == typed
        assert private(await world.alice.slash(world.thread, "move", at=first))
    assert world.position(world.board(world.thread)).moves == ()
    assert (await offered(world, "C3, a1"))[0] == "a1-c3"


async def test_a_number_keeps_its_meaning_in_each_of_several_games(world):
    await world.play_in_place()
    for opening in ("a1", "c3"):
        await world.start_match(world.bob, world.alice)
        await world.tap_move(world.bob, world.board(world.channel), Square.parse(opening))
    first, *_ = await offered(world, "5", world.channel)
    asked = answer(await world.alice.slash(world.channel, "move", at=first))
    assert [tap_id(asked, label).split(":")[-1] for label in labels(asked)] == ["b2", "h8"]


@pytest.mark.parametrize("order", [("ultimate", "quantum"), ("quantum", "ultimate")])
async def test_a_wrong_move_is_explained_against_the_game_that_it_fits(world, script, order):
    await world.play_in_place()
    script("ultimate e5")
    for command in order:
        await world.alice.slash(world.channel, command, side="O" if command == "ultimate" else "X")
        await world.wait(seconds=1)
    ultimate = "**Ultimate against the medium computer**: "
    quantum = "**Quantum 3×3 against the medium computer**: "
    for typed, explanation in [
        ("f7", f"{ultimate}f7 is outside the lit board. Play in d4–f6."),
        ("a1", f"{ultimate}a1 is outside the lit board. Play in d4–f6."),
        ("5", f"{ultimate}e5 already holds an X. Play in d4–f6."),
        ("a1 a1", f"{quantum}A quantum mark needs two different squares."),
        ("11", f"{quantum}A quantum mark needs two different squares."),
    ]:
        (told,) = private(await world.alice.slash(world.channel, "move", at=typed)).splitlines()
        assert told.startswith(explanation)
    unreadable = private(await world.alice.slash(world.channel, "move", at="?"))
    assert ultimate in unreadable
    assert quantum in unreadable


async def test_a_move_that_fits_a_waiting_game_is_told_whose_turn_it_is(world):
    await world.play_in_place()
    await world.start_match(world.bob, world.alice)
    await world.alice.slash(world.channel, "quantum")
    told = private(await world.alice.slash(world.channel, "move", at="f7"))
    assert told.startswith("**Ultimate against bob**: It's not your turn.")


async def resigned_match(world, opponent):
    await world.start_match(world.alice, opponent)
    await world.alice.slash(world.thread, "move", at="e5")
    await opponent.slash(world.thread, "move", at="d4")
    await world.confirm(opponent, await opponent.slash(world.thread, "resign"))
    return tap_id(world.board(world.thread), "Review").split(":")[2]


async def test_a_review_is_the_same_by_typed_text_name_or_value(world):
    awkward = world.add_member("dana", nick="@דנה, (2)")
    ids = [await resigned_match(world, member) for member in (world.bob, world.bob, awkward)]
    await world.wait(days=19)
    ids.append(await resigned_match(world, world.carol))

    async def reviewed(match):
        shown = answer(await world.alice.slash(world.channel, "review", match=match))
        return tap_id(shown, "Replay").split(":")[2]

    async def suggested(typed):
        return await world.alice.autocomplete(world.channel, "review", "match", typed)

    every = await suggested("")
    assert [choice["value"] for choice in every] == ids[::-1]
    for choice in every:
        assert await reviewed(choice["name"]) == choice["value"]
        assert (await suggested(choice["name"]))[0] == choice
    for typed, meant in [("BOB", 1), ("2 mar", 2), ("@דנה", 2), ("21 Mar", 3), (ids[0], 0)]:
        first, *_ = await suggested(typed)
        assert first["value"] == await reviewed(typed) == ids[meant]
    assert await suggested("1 Mar") == []
    assert "don't know" in private(await world.alice.slash(world.channel, "review", match="1 Mar"))


@pytest.mark.parametrize("is_private", [False, True])
@pytest.mark.parametrize(
    ("game", "tapped", "typed", "move"),
    [
        ("ultimate", "d4–f6", "7", "d6"),
        ("ultimate", "d4–f6", "a1", "a1"),
        ("quantum", "c3", "a1", "a1-c3"),
        ("quantum", "c3", "2", "b1-c3"),
        ("quantum", "c3", "a1 b2", "a1-b2"),
    ],
)
async def test_a_move_that_was_begun_by_a_tap_can_be_finished_by_typing(
    world, is_private, game, tapped, typed, move
):
    await world.play_in_place()
    board = answer(await world.alice.slash(world.channel, game, level="easy", private=is_private))
    await world.alice.click(board, label=tapped)
    first, *_ = await world.alice.autocomplete(world.channel, "move", "at", typed)
    played = world.position(answer(await world.alice.slash(world.channel, "move", at=typed)))
    assert (first["value"], str(played.moves[0])) == (move, move)


async def test_a_tap_that_was_taken_back_is_no_part_of_a_typed_move(world):
    board = answer(await world.alice.slash(world.channel, "ultimate", private=True))
    await world.alice.click(board, label="d4–f6")
    await world.alice.click(world.reread(board), label="Back")
    assert "Several boards are lit" in private(
        await world.alice.slash(world.channel, "move", at="7")
    )
