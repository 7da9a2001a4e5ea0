import pytest

from bot.chat.delivery.client import Policies
from bot.features.lessons import wording as lessons_wording
from bot.features.lessons.model import LESSONS
from tests.simulated.world import answer, labels, private

STEPS = {step.topic: step for steps in LESSONS.values() for step in steps}


def right_answers(step):
    return {str(move) for move in step.position.legal_moves if step.judge(move) is None}


@pytest.mark.parametrize(
    ("topic", "answers"),
    [
        ("sending", {"b2"}),
        ("taking", {"h5"}),
        ("free-move", {"e2"}),
        ("winning", {"e4"}),
        ("cycle", {"a1-b1", "a1-b2", "b1-b2"}),
        ("collapse", {"a1"}),
        ("both-lines", {"a1"}),
    ],
)
def test_the_right_answers(topic, answers):
    assert right_answers(STEPS[topic]) == answers


@pytest.mark.parametrize("topic", [topic for topic in STEPS if topic != "superposition"])
def test_each_step_can_be_passed_and_failed(topic):
    step = STEPS[topic]
    assert 0 < len(right_answers(step)) < len(step.position.legal_moves)


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_each_step_has_a_task_and_a_reply_to_every_answer(step):
    assert lessons_wording.question(step).endswith(f"**{lessons_wording.task(step)}**")
    right = next(move for move in step.position.legal_moves if not step.judge(move))
    told = lessons_wording.right(step, right)
    assert told.startswith("**Yes!** ")
    assert ("which pushes" in told) is (step.topic in ("collapse", "both-lines"))
    for move in filter(step.judge, step.position.legal_moves):
        assert lessons_wording.wrong(step, move).startswith("> **Not quite.** ")


def test_a_heading_says_how_far_along_the_step_is():
    assert lessons_wording.heading(STEPS["cycle"]) == "### Quantum, 3 of 5: Closing a cycle"


@pytest.mark.parametrize(
    ("topic", "typed", "words"),
    [
        ("sending", "a3", "a3 is the bottom left square of its board, so it sends O to the bottom"),
        ("taking", "g5", "what lies between them?"),
        ("looking-ahead", "b5", "the centre board, which O then takes with e4."),
        ("entanglement", "b2 c3", "Use just b2 or c3."),
        ("entanglement", "a1 a3", "X₃ in a1-a3 shares no square"),
        ("cycle", "a1 c3", "a1 and c3 weren't connected"),
        ("collapse", "b2", "Choosing b2 loses. O completed column b. Try the other square."),
    ],
)
def test_a_wrong_answer_is_told_why(topic, typed, words):
    step = STEPS[topic]
    assert words in lessons_wording.wrong(step, step.position.parse(typed))


async def test_help_links_the_hosts_policies_or_else_has_a_statement_of_its_own(world):
    helped = answer(await world.alice.slash(world.channel, "help"))
    assert "`/forget` erases" in private(await world.alice.click(helped, label="Privacy"))

    world.bot.application.privacy_policy_url = "https://example.com/from-the-portal"
    world.bot.configured_policies = Policies(terms="https://example.com/terms")
    helped = await world.alice.slash(world.channel, "help")
    assert private(helped).endswith(
        "[Privacy](<https://example.com/from-the-portal>) · "
        "[Terms of service](<https://example.com/terms>)"
    )
    assert "Privacy" not in labels(answer(helped))
