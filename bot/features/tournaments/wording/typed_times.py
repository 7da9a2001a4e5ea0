"""Takes apart a day and a time, typed in the member's language or in English."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime, time

from bot.features.league.wording import typed_dates
from bot.features.tournaments.model.typed_time import TypedTime
from bot.language import (
    ENGLISH,
    NP_,
    day_name,
    has_24_hour_clock,
    month_names,
    speaking,
    weekday_names,
)
from bot.language.markup import for_matching

_WORDS = {
    # Translators: for these twelve, give every common wording, with commas between them.
    "TODAY": NP_("typed as a time", "today"),
    "TODAY NIGHT": NP_("typed as a time", "tonight, this evening"),
    "TOMORROW": NP_("typed as a time", "tomorrow, tmrw"),
    "NEXT": NP_("typed as a time", "next, next week"),
    "AM": NP_("typed as a time", "am, a.m., morning, in the morning"),
    "PM": NP_("typed as a time", "pm, p.m., afternoon, in the afternoon"),
    "NIGHT": NP_("typed as a time", "evening, night, in the evening"),
    "NOON": NP_("typed as a time", "noon, midday"),
    # Translators: what can follow the hour, as in "19h30".
    "HOUR": NP_("typed as a time", "o'clock, h"),
    # Translators: what can follow the hour and mean 30 minutes past it.
    "30": NP_("typed as a time", "thirty"),
    "MINUTES": NP_("typed as a time", "min"),
    # Translators: small words around a day and a time, which are passed over.
    "": NP_("typed as a time", "at, on, the, this, every, from"),
}
"""Each is replaced by its key. What was typed is in small letters, so nothing else is like one."""

_DAYS_AHEAD = {"TODAY": 0, "TOMORROW": 1}
_LETTER = "[a-zа-яієґłß]"
"""Words of these must stand alone. East Asian ones have no spaces between them."""
_ACCUSATIVES = str.maketrans("aая", "eую")
"""The last letter changes in "w środę" and "в пятницу"."""
_ALSO_IN_DATES = "月日월일"
"""Each is a weekday, except after a number."""
_DISCORDS_TIME = re.compile(r"<t:(\d{1,10})(?::\w)?>")
_ANOTHER_TIME = re.compile(r":|\+|(?<!\S)-\d")
"""It is an end or an offset, which the reader of dates would pass over."""
_EVENING = range(5, 12)
_CLOCKS = [
    re.compile(pattern)
    for pattern in (
        r"t?(?<!\d)(\d\d?) ?: ?(\d\d)(?::00)?(?!\d)",
        r"(?<![\d.])(\d\d?)\.(\d\d) *(?=HOUR|AM|PM|NIGHT)",
        r"(?<![\d.])(\d\d?) *(?:HOUR *(\d\d(?!\d| [a-zа-я]))?|(?=AM|PM|NIGHT))",
        r"(?<=[^\d./-] )(\d\d?)\.(\d\d)$",
        r"(?<!\S)(1[3-9]|2[0-3])\.(00|15|30|45)$",
        r"(?<!\S)(\d\d?)()$",
    )
]
"""The first that matches gives the hour and the minutes. A lone "5.03" could be a date."""


def read(typed: str, zone_key: str, discords_locale: str) -> TypedTime | datetime | None:
    """Return None if it has no time of day."""
    if stamp := _DISCORDS_TIME.fullmatch(typed.strip()):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    text = _plain(typed).replace(_plain(zone_key), "")
    text = _replaced(text, _vocabulary()).replace("NOON", "12:00 PM")
    text = " ".join(re.sub(r"[,()@]|\s-\s", " ", text).split())
    clock = next(filter(None, (each.search(text) for each in _CLOCKS)), None)
    if clock is None:
        return None
    rest = f"{text[: clock.start()]} {text[clock.end() :]}"
    words = _replaced(rest, _weekdays(rest)).split()
    weekdays = {int(word[-1]) for word in words if word.startswith("WEEKDAY")}
    days_ahead = {_DAYS_AHEAD[word] for word in words if word in _DAYS_AHEAD}
    if len(weekdays) > 1 or len(days_ahead) > 1 or ("NEXT" in words and not weekdays):
        return None
    date = " ".join(word for word in words if word.strip(".") and not word.isupper())
    if _ANOTHER_TIME.search(date):
        return None
    return TypedTime(
        _times(clock[1], clock[2], {"AM", "PM", "NIGHT"}.intersection(words)),
        min(days_ahead, default=None),
        min(weekdays, default=None),
        "NEXT" in words,
        typed_dates.as_typed(date, discords_locale) if date else None,
    )


def written(local: datetime) -> str:
    """Return a local time in a form that `read` takes back."""
    return f"{day_name(local, 'E')} {local:%Y-%m-%d %H:%M} ({local.tzinfo})"


def _times(hours: str, minutes: str | None, halves: set[str]) -> list[time]:
    hour, minute = int(hours), int(minutes or 0)
    meant = [hour]
    if "NIGHT" in halves and hour <= 12:
        meant = [hour + 12] if hour in _EVENING else []  # Past midnight, the day is in doubt.
    elif "PM" in halves and hour == 0:
        meant = [12]  # This is how Japanese writes noon.
    elif halves and 0 < hour <= 12:
        meant = [hour % 12 + 12 * (half == "PM") for half in sorted(halves)]
    elif 0 < hour < 12 and not (minutes and (len(hours) == 2 or has_24_hour_clock())):
        meant = [hour, hour + 12]
    return [time(each, minute) for each in meant if each < 24 and minute < 60]


def _vocabulary() -> dict[str, str]:
    def spoken() -> dict[str, str]:
        return {_plain(w): key for key, words in _WORDS.items() for w in words().split(",")}

    with speaking(ENGLISH):
        english = spoken()
    return english | spoken()


def _weekdays(text: str) -> dict[str, str]:
    with speaking(ENGLISH):
        names = weekday_names() | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
    found = {}
    for name, number in (names | weekday_names()).items():
        plain = _plain(name).strip(".")
        inflected = plain[:-1] + plain[-1].translate(_ACCUSATIVES)
        for form in (
            plain,
            inflected,
            f"{plain}s",
            plain.split("-")[0],
            plain.replace("曜日", "曜"),
        ):
            found[form] = f"WEEKDAY{number}"
    # "mar" is both Tuesday and March in several languages.
    months = {_plain(name).strip(".") for name in month_names()}
    lacks_month = re.search(r"\d", text) and not re.search(r"\d[-./]\d", text)
    return {form: key for form, key in found.items() if not (lacks_month and form in months)}


def _replaced(text: str, words: Mapping[str, str]) -> str:
    def pattern(word: str) -> str:
        if re.match(_LETTER, word):
            return f"(?<!{_LETTER}){re.escape(word)}(?!{_LETTER})"
        return rf"(?<!\d){word}" if word in _ALSO_IN_DATES else re.escape(word)

    longest_first = sorted(filter(None, words), key=len, reverse=True)
    return re.sub("|".join(map(pattern, longest_first)), lambda found: f" {words[found[0]]} ", text)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", for_matching(text)).replace("ʼ", "'").split())
