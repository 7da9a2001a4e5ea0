"""Words what managers are told of their server's settings, and the audit of its Daily."""

from collections.abc import Sequence
from datetime import date, datetime

from bot.chat.words import names
from bot.features.daily.model import next_announcement
from bot.features.league.model.league import AuditLine, Exclusion, next_crowning
from bot.game.model import days
from bot.game.model.game import Ending
from bot.game.model.seat import Player
from bot.game.model.settings import Server
from bot.language import N_, NP_, _, counted, day_name, number, pgettext
from bot.language.families import guide_to
from bot.language.markup import channel, clock_time, countdown, facts, lines, role, sentences, small

WELCOME = N_(
    "**Hello! I play Ultimate and Quantum Tic-Tac-Toe.** `/play` is the one command to remember, "
    "and **Learn** teaches either game in two minutes. Take on the computer or a friend, or try "
    "the Daily: one game a day, the same for the whole server.\n"
    "-# Managers: set the time zone in which the day turns, and I can announce each Daily here."
)
ANNOUNCE_HERE = NP_("button", "Announce here")
SET_ZONE = NP_("button", "Set time zone")
THREADS = {
    True: N_("**Threads:** each game gets its own."),
    False: N_("**Threads:** off, so games are played in place."),
}
THREADS_CHANGED = {
    True: N_("New games will be played in threads."),
    False: N_("New games will be played in place."),
}
PRIVATE_PRACTICE = {
    True: N_("**Games against the computer:** new ones are seen only by their player."),
    False: N_("**Games against the computer:** public, unless their player chooses `private`."),
}
WHICH_ZONE = N_("That could mean more than one time zone. Which is yours?")
ZONE_FORM_TITLE = NP_("form", "Time zone")
ZONE_FORM_LABEL = NP_("form", "Your city, country or offset from UTC")
# Translators: choose a large city where your language is spoken.
ZONE_FORM_EXAMPLE = NP_("an example of a city", "Berlin")
_UNSCORED = {
    None: NP_("an attempt", "still playing"),
    Ending.RESIGNED: NP_("an attempt", "resigned"),
    Ending.TIMED_OUT: NP_("an attempt", "timed out"),
    Ending.ABORTED: NP_("an attempt", "aborted"),
}


def zone(server: Server, zone_name: str, now: datetime) -> str:
    return _("**Time zone:** `{zone}`, where it is {time}. The next Daily opens {when}.").format(
        zone=zone_name,
        time=f"{now.astimezone(server.zone):%H:%M}",
        when=countdown(days.next_midnight(server.zone, server.today(now))),
    )


def announcements(server: Server, zone_name: str, now: datetime) -> str:
    moment = next_announcement(server, now)
    if server.announce_channel_id is None or moment is None:
        return _("**Announcements:** off.")
    pings = _("They ping nobody.")
    if server.announce_role_id:
        pings = _("They ping {role}, until you choose `ping: False`.").format(
            role=role(server.announce_role_id)
        )
    where = _(
        "**Announcements:** in {channel} at {time}, `{zone}` time. The next is {when}."
    ).format(
        channel=channel(server.announce_channel_id),
        time=f"{server.announce_hour:02}:00",
        zone=zone_name,
        when=countdown(moment),
    )
    return sentences(where, pings, _("They pause after three days on which nobody plays."))


def champion_role(server: Server, now: datetime) -> str:
    moment = next_crowning(server, now)
    if server.champion_role_id is None or moment is None:
        return _("**Champion's role:** off.")
    return _("**Champion's role:** {role}, for last week's winner. It moves next {when}.").format(
        role=role(server.champion_role_id), when=countdown(moment)
    )


def exported(count: int, first: date, last: date, *, has_second_file: bool = False) -> str:
    """It names the dates as they were read, since their years may have been left out."""
    found = counted("{count} result.", "{count} results.", count)
    ends = facts(
        _("From {date}").format(date=day_name(first)) if first != date.min else None,
        _("Up to {date}").format(date=day_name(last)) if last != date.max else None,
    )
    which = _("If Excel shows the first file in one column, open the second.")
    return lines(
        found if count else _("There are no Daily results for those dates."),
        ends,
        small(which) if has_second_file else None,
    )


def removed(player: Player) -> str:
    return _(
        "{name} is off all of this server's boards and out of its tournaments. "
        "Undo: `/settings reinstate`."
    ).format(name=names.name(player))


def banned(player: Player) -> str:
    return _(
        "{name} can no longer use Ninefold in this server, and is off its Daily boards. Their "
        "opponents here win any open match, but one against you counts for nothing. "
        "Undo: `/settings reinstate`."
    ).format(name=names.name(player))


def disqualified(player: Player, day: date | None) -> str:
    if day is None:
        return _(
            "{name} is off this server's Daily boards for every date, and out of its tournaments. "
            "Undo: `/settings reinstate`."
        ).format(name=names.name(player))
    return _(
        "{name} is off this server's Daily boards for {date}. Undo: `/settings reinstate`."
    ).format(name=names.name(player), date=day_name(day))


def reinstated(player: Player) -> str:
    return _("{name} is back on this server's boards, and can join its tournaments.").format(
        name=names.name(player)
    )


def exclusions(out: Sequence[Exclusion], most: int | None = None) -> str:
    if not out:
        return _("**Disqualified, removed or banned:** nobody.")
    rest = _("`/settings reinstate` lists them all.") if len(out[:most]) < len(out) else ""
    return lines(
        _("**Disqualified, removed or banned:**"), *map(_exclusion, out[:most]), small(rest)
    )


def audit(family: str, day: date, every: Sequence[AuditLine], shown: Sequence[AuditLine]) -> str:
    flagged = sum(line.twin_group is not None for line in every)
    caution = _(
        "The computer answers the same moves the same way, so identical games may be copies. "
        "Short ones can match by chance."
    )
    return lines(
        f"### {guide_to(family).daily_name()}",
        _("**Attempts on {date}:** {count}, of which {flagged} flagged").format(
            date=day_name(day), count=number(len(every)), flagged=number(flagged)
        ),
        *map(_audit_line, shown),
        small(caution) if flagged else None,
    )


def _exclusion(out: Exclusion) -> str:
    extent = _("every date, and tournaments")
    if out.is_banned:
        extent = pgettext("a member", "banned")
    elif out.is_removed:
        extent = pgettext("a member", "removed")
    elif out.day:
        extent = day_name(out.day)
    # A manager needs the mention to reinstate someone who has left, or was never seen.
    who = names.name(out.player) if out.player.name else None
    return f"- {facts(who, names.mention(out.player), extent)}"


def _audit_line(line: AuditLine) -> str:
    attempt, moves = line.attempt, line.attempt.own_moves
    minutes, seconds = divmod(int((attempt.changed_at - attempt.started_at).total_seconds()), 60)
    scored = _("scored {points} in {minutes} min {seconds} s").format(
        points=attempt.score, minutes=minutes, seconds=seconds
    )
    twins = _("⚠️ **identical moves, group {number}**").format(number=line.twin_group)
    return facts(
        names.name(attempt.player),
        _("began {time}").format(time=clock_time(attempt.started_at)),
        _UNSCORED[attempt.ending]() if attempt.ending in _UNSCORED else scored,
        counted("{count} move", "{count} moves", moves),
        twins if line.twin_group else None,
        pgettext("an attempt", "disqualified") if line.disqualified else None,
    )
