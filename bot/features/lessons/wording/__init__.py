"""Words /help, and the frame of each step of /learn."""

from typing import Any

from bot.features.lessons.model import LESSONS, Step
from bot.features.lessons.wording import quantum, ultimate
from bot.features.lessons.wording.step import StepWording
from bot.language import N_, NP_, _
from bot.language.families import family_name, guide_to, wording
from bot.language.markup import facts, lines, sentences, small
from bot.rules import FAMILIES, Move

NEXT_STEP = NP_("button, for the steps of a lesson", "Next")
NOT_QUITE = NP_("banner", "Not quite.")
RIGHT = NP_("banner", "Right!")
OFFER = N_("New here? **Learn** takes two minutes.")
PRIVACY = NP_("button, or link", "Privacy")
_TERMS = NP_("link", "Terms of service")
PRIVACY_STATEMENT = N_(
    "### Privacy\n"
    "I keep your Discord id and display name, your games, results and preferences, and the ids of "
    "the servers and channels that you play in. They are stored by whoever hosts this bot, and "
    "sent to nobody but Discord. I can't read your messages.\n"
    "A server's managers can export its Daily results, with members' names and ids.\n"
    "`/forget` erases your data. It may stay in the host's backups until those are deleted."
)
_WORDS: dict[str, Any] = {"ultimate": ultimate, "quantum": quantum}


def heading(step: Step[Any]) -> str:
    """Head a step, as in "### Ultimate, 1 of 5: Sending"."""
    family = step.position.family
    steps = LESSONS[family]
    # Translators: a lesson's heading, like "Ultimate, 1 of 5: Sending".
    return _("### {game}, {number} of {total}: {title}").format(
        game=family_name(family),
        number=steps.index(step) + 1,
        total=len(steps),
        title=_wording_of(step).title(),
    )


def question(step: Step[Any]) -> str:
    return lines(_wording_of(step).explanation(), f"**{task(step)}**")


def task(step: Step[Any]) -> str:
    return _wording_of(step).task()


def wrong(step: Step[Any], move: Move) -> str:
    """Return a line on a move in which `step.judge` finds a mistake, to go under the task."""
    # Translators: {explanation} is whole sentences.
    return _("> **Not quite.** {explanation}").format(
        explanation=sentences(
            wording(step.position).workings(move), _WORDS[step.position.family].correct(step, move)
        )
    )


def right(step: Step[Any], move: Move) -> str:
    explanation = sentences(wording(step.position).workings(move), _wording_of(step).moral())
    # Translators: {explanation} is whole sentences.
    return _("**Yes!** {explanation}").format(explanation=explanation)


def overview(invite_link: str, account_link: str) -> str:
    start = _(
        "**`/play` is the one command to remember.** It offers whatever you can do now. "
        "New to these games? `/learn` takes two minutes."
    )
    play = _(
        "**Play**\n"
        "`/ultimate` `/quantum` play the computer, alone with `private: True`\n"
        "`/challenge` play a friend, or with `anywhere: True` someone in any server\n"
        "`/team` the whole channel plays one side, by voting\n"
        "`/daily` one game a day, the same for the whole server; Quantum has its own\n"
        "`/puzzle` find a forced win, at your level\n"
        "`/tournament` arenas and leagues for the server"
    )
    in_a_game = _(
        "**In a game**\n"
        "Tap the buttons, or use `/move`. I can't read chat.\n"
        "`/board` show it again, or in words with `text: True`\n"
        "`/resign` give up\n"
        "`/games` find and resume your games"
    )
    afterwards = _(
        "**Afterwards**\n"
        "`/history` `/review` your games, and what decided them\n"
        "`/analysis` try any moves, and see what each is worth\n"
        "`/leaderboard` `/stats` ranks, ratings and streaks\n"
        "`/preferences` your language, a reminder for the Daily, and boards in words\n"
        "`/settings` language, time zone, announcements and more, for managers\n"
        "`/block` keep a member from pinging you or playing you\n"
        "`/forget` erase your data"
    )
    elsewhere = _(
        "[Add me to your account](<{account_link}>) to play in any chat, or "
        "[to a server](<{invite_link}>) for threads, ratings and leaderboards."
    ).format(account_link=account_link, invite_link=invite_link)
    pitches = lines(*(guide_to(each).pitch() for each in FAMILIES))
    return "\n\n".join(
        (lines("## Ninefold", start), pitches, play, in_a_game, afterwards, elsewhere)
    )


def policies(privacy_url: str | None, terms_url: str | None) -> str:
    named = ((PRIVACY, privacy_url), (_TERMS, terms_url))
    return small(facts(*(f"[{name()}](<{url}>)" for name, url in named if url)))


def choice_of_lessons() -> str:
    question = _("**Which game would you like to learn?** Each takes two or three minutes.")
    return lines(question, *(guide_to(each).teaser() for each in FAMILIES))


def _wording_of(step: Step[Any]) -> StepWording:
    step_wording: StepWording = _WORDS[step.position.family].STEPS[step.topic]
    return step_wording
