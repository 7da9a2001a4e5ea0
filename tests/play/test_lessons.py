import pytest

from bot.play.lessons import LESSONS

STEPS = {step.title: step for steps in LESSONS.values() for step in steps}


def right_answers(step):
    return {str(move) for move in step.position.legal_moves if step.judge(move) is None}


@pytest.mark.parametrize(
    ("title", "answers"),
    [
        ("Sending", {"b2"}),
        ("Taking a board", {"h5"}),
        ("The free move", {"e2"}),
        ("Winning", {"e4"}),
        ("Closing a cycle", {"a1-b1", "a1-b2", "b1-b2"}),
        ("Choosing a collapse", {"a1"}),
        ("When both have a line", {"a1"}),
    ],
)
def test_the_right_answers(title, answers):
    assert right_answers(STEPS[title]) == answers


@pytest.mark.parametrize("title", [title for title in STEPS if title != "Superposition"])
def test_each_step_can_be_passed_and_failed(title):
    step = STEPS[title]
    assert 0 < len(right_answers(step)) < len(step.position.legal_moves)
