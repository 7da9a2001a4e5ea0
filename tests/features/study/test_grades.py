"""Verdicts on moves, their reasons, accuracy, and the export."""

from math import exp

import pytest

from bot.features.study.model.review import Grade, Review, Verdict
from bot.game import games as stored
from bot.game import round
from bot.language.families import wording
from bot.rules import Side, history, pasted, read_move, read_record
from tests import games
from tests.features.study.test_study import finished_match
from tests.simulated.pseudo import in_english
from tests.simulated.world import answer, controls, private

pytestmark = pytest.mark.usefixtures("hasty_engine")
POSITIONS = [*history(read_record("ultimate e5 d4 a2 a4"))]


def graded(*views):
    return Review.of(POSITIONS, [Verdict(value, best, False) for value, best in views])


def test_a_move_is_graded_by_the_expected_score_that_it_lost():
    review = graded((0, "a1"), (-0.1, "d5"), (0.1, "a1"), (-0.3, "b4"), (0.4, "a1"))
    grades = [Grade.GOOD, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER]
    assert [move.grade for move in review.moves.values()] == grades
    assert review.accuracy(Side.X) == pytest.approx(exp(-(0.05 + 0.2) / 2 / 0.15))


def test_a_loss_that_is_seen_late_is_blamed_on_the_move_that_caused_it():
    review = graded((0, "a1"), (0, "d4"), (0, "a2"), (-0.8, "a4"), (-0.8, "a1"))
    assert [move.grade for move in review.moves.values()] == [Grade.BLUNDER, *[Grade.BEST] * 3]


def test_the_side_that_lost_more_in_all_is_the_less_accurate():
    review = graded((0.8, "a1"), (-0.8, "a1"), (-0.2, "a1"), (-0.2, "a1"), (0.4, "a1"))
    assert review.accuracy(Side.X) < review.accuracy(Side.O)


def test_a_side_that_was_lost_throughout_has_no_accuracy():
    assert graded(*[(-1, "a1")] * 5).accuracy(Side.X) is None


def after(record, count):
    return " ".join(record.split()[: count + 1])


@pytest.mark.parametrize(
    ("record", "moves", "flaw"),
    [
        (after(games.ULTIMATE_X_WINS, 28), "c2 b2", "**b2** would have won at once."),
        (after(games.ULTIMATE_BLUNDER, 43), "d4 e4", "It gives X a free move, and X wins with i2."),
        ("ultimate e5 d4", "a1 a2", ""),
        (
            after(games.QUANTUM_BOTH_LINES_CYCLE, 6),
            "a1-b2 b1-b3",
            "closes a cycle, and O wins by choosing a1.",
        ),
        ("quantum3 a1-b1", "a1-b1 a2-b2", "It closes a cycle, so X chooses how it collapses."),
    ],
)
def test_why_a_move_was_wrong(record, moves, flaw):
    told = wording(read_record(record)).flaw(*map(read_move, moves.split()), None)
    assert told.endswith(flaw)
    assert bool(told) is bool(flaw)


def test_after_a_collapse_the_next_move_is_not_the_opponents():
    position = read_record("quantum3 a1-a2 b1-c3 c1-c2 a1-c2 a3-b3 c1-a3 b2-b3 a2-b2")
    assert "lets" not in wording(position).flaw(*map(read_move, ("b2", "a2", "b1-c3")))


def test_every_reason_in_ultimate_is_true_of_the_move_and_not_of_the_better_one():
    seen = set()
    for seed in range(40):
        for position in games.random_game("ultimate", seed)[:-1]:
            played, better = position.legal_moves[0], position.legal_moves[-1]
            told = wording(position).flaw(played, better, None)
            one, other = position.play(played), position.play(better)

            def loses_a_board(reached):
                return any(
                    reached.play(each).taken != reached.taken for each in reached.legal_moves
                )

            facts = {
                "a free move.": one.free_move and not other.free_move,
                "can take.": loses_a_board(one) and not loses_a_board(other),
                "misses the chance": one.taken == position.taken != other.taken,
                "to the centre": one.lit_boards == (4,),
                "where": one.turn and any(one.play(each).winning_line for each in one.legal_moves),
            }
            for words in (each for each in facts if each in told):
                assert facts[words], (position.record, told)
                seen.add(words)
    assert len(seen) == 5


async def test_every_move_has_a_verdict_and_is_one_pick_away(world):
    record = f"{games.QUANTUM_CYCLE} b2"
    await finished_match(world, record)
    review = answer(await world.alice.slash(world.thread, "review"))
    assert f"`{record}`" in review.content
    assert review.content.count("accuracy") == 2
    await world.alice.click(review, label="Moves")
    listing = world.reread(review)
    assert "**6.\xa0a1-b2??**" in listing.content
    assert [each.description for each in controls(listing)[0].options][-3:] == ["Blunder"] * 3
    await world.choose(world.alice, listing, "→ b2")
    step = world.reread(review).content
    assert "O₆ takes b2, which pushes" in step
    assert "**Blunder** · This turned a win into a loss. **a1** keeps the win." in step


async def test_an_export_has_every_game_in_lines_that_paste_back(world):
    assert "0 finished games" in private(
        await world.alice.slash(world.channel, "history", export=True)
    )
    await finished_match(world, games.QUANTUM_LAST_SQUARE)
    await world.alice.slash(world.channel, "ultimate", level="easy", side="O")
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    exported = answer(await world.alice.slash(world.channel, "history", export=True))
    assert exported.flags.ephemeral
    newest, oldest = in_english(world.picture(exported).decode()).splitlines()
    assert newest.endswith(" # 2026-03-02 · X: the easy computer · O: alice · *")
    assert oldest.startswith(f"{games.QUANTUM_LAST_SQUARE} # 2026-03-02 · X: alice · O: bob · ")
    assert pasted.read(oldest).position.record == games.QUANTUM_LAST_SQUARE
    elsewhere = world.server.create_text_channel("elsewhere")
    theirs = await world.carol.slash(elsewhere, "history", player=world.alice, export=True)
    assert answer(theirs).attachments == []


@pytest.mark.real_languages
async def test_an_export_names_no_stranger(world):
    await world.alice.slash(world.channel, "challenge", anywhere=True)
    far_server, far_channel = world.add_server("Far")
    stranger = far_server.add_member(world.env.create_user("zoltan"))
    await stranger.slash(far_channel, "challenge", anywhere=True)
    game = (await stored.open_for(world.services, stranger.id))[0]
    mover = game.player_to_move.id
    game, _ = await world.as_the_bot(round.move, game, mover, "e5")
    await world.as_the_bot(round.resign, game, mover)
    exported = answer(await world.alice.slash(world.channel, "history", export=True))
    newest = world.picture(exported).decode()
    assert "a player elsewhere" in newest
    assert "alice" in newest
    assert "zoltan" not in newest
