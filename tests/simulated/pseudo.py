"""Two pseudo-languages, one for members and one for servers, and an interpreter for them.

Each is English in other letters. The interpreter stands between the bot and the simulator. It
notes any plain English, and any message in the wrong one of the two, and passes English on.
"""

import gettext
import re
from functools import cache, partial
from string import ascii_letters

from babel import Locale
from simcord.http import router

from bot import language
from bot.features.settings.wording import languages
from bot.lab.catalogues.files import messages

MEMBERS, SERVERS = "qaa", "qab"
"""Codes that are kept for private use."""
_ALPHABETS = {
    MEMBERS: "".join(map(chr, [*range(ord("ⓐ"), ord("ⓩ") + 1), *range(ord("Ⓐ"), ord("Ⓩ") + 1)])),
    SERVERS: "".join(chr(ord(letter) + ord("ａ") - ord("a")) for letter in ascii_letters),
}
_INTO_ENGLISH = str.maketrans("".join(_ALPHABETS.values()), ascii_letters * 2)
_READ_BY_MEMBERS = {"content", "description", "label", "placeholder", "title", "name"}
_NOT_WORDS = re.compile(r"```.*?```|`[^`]*`|<[^>]*>|https://\S+|(?<![A-Za-z])[a-z]\d|Ninefold")
"""What is to be typed, mentions and times, addresses, squares, and the bot's name."""
_GAME_ID = re.compile("[0-9a-f]{14}")
_EPHEMERAL = 64
_SUGGESTIONS, _FORM = 8, 9


def _disguised(text, spoken):
    letters = str.maketrans(ascii_letters, _ALPHABETS[spoken])
    parts = re.split(r"(\{\w+\})", text)
    return "".join(part if part.startswith("{") else part.translate(letters) for part in parts)


@cache
def _extracted():
    return {(m.context, m.id if isinstance(m.id, str) else m.id[0]) for m in messages()}


class _Catalogue(gettext.NullTranslations):
    """Like a real one, it has only the messages that `make catalogues` finds."""

    def __init__(self, spoken):
        self.spoken = spoken

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return self.npgettext(context, message, message, 1)

    def ngettext(self, singular, plural, count):
        return self.npgettext(None, singular, plural, count)

    def npgettext(self, context, singular, plural, count):
        if context == "this language":
            return "🌐"  # Rightly the same whoever reads it.
        message = singular if count == 1 else plural
        return _disguised(message, self.spoken) if (context, singular) in _extracted() else message


@cache
def _locale(spoken):
    """With its own months, weekdays and words for lists."""

    def disguised(names):
        if isinstance(names, str):
            return _disguised(names, spoken)
        return {key: disguised(each) for key, each in names.items()}

    locale = Locale.parse(language.ENGLISH)
    own = {part: disguised(locale._data[part]) for part in ("months", "days", "list_patterns")}
    locale._Locale__data = {**locale._data, **own}
    return locale


def _either(real, pseudo, spoken):
    return (pseudo if spoken in _ALPHABETS else real)(spoken)


def _texts(part):
    if isinstance(part, dict):
        for key, each in part.items():
            yield from [each] if isinstance(each, str) and key in _READ_BY_MEMBERS else _texts(each)
    elif isinstance(part, list):
        for each in part:
            yield from _texts(each)


def in_english(part):
    if isinstance(part, dict):
        return {key: in_english(each) for key, each in part.items()}
    if isinstance(part, list):
        return [*map(in_english, part)]
    return part.translate(_INTO_ENGLISH) if isinstance(part, str) else part


def _words(text):
    return set(re.findall("[A-Za-z]{2,}", text))


class Interpreter:
    def __init__(self, world):
        self.world = world
        self.faults = []
        self._names = set()

    def install(self, monkeypatch):
        self.world.members_locale, self.world.servers_locale = MEMBERS, SERVERS
        self._language_names = set(languages.names().values())
        every = *language.every_language(), *_ALPHABETS
        monkeypatch.setattr(language, "every_language", lambda: every)
        monkeypatch.setattr(
            language, "_catalogue", partial(_either, language._catalogue, _Catalogue)
        )
        monkeypatch.setattr(language, "_locale", partial(_either, language._locale, _locale))
        dispatch = router.dispatch

        def interpret(backend, method, path, *, json=None, **request):
            if path.endswith("/commands"):
                return dispatch(backend, method, path, json=json, **request)
            files = request.get("files") or []
            alt_texts = [{"description": file.description} for file in files]
            for file in files:
                file.description = in_english(file.description)
            response = dispatch(backend, method, path, json=in_english(json), **request)
            kind = json["type"] if path.endswith("/callback") else None
            self._check(kind, [json, alt_texts], response)
            return response

        monkeypatch.setattr(router, "dispatch", interpret)

    def _check(self, kind, body, response):
        is_members = kind in (_SUGGESTIONS, _FORM) or self._is_for_one_member(response)
        wrong = set(_ALPHABETS[SERVERS if is_members else MEMBERS])
        if kind == _SUGGESTIONS:  # Moves, places and what was typed are not worded.
            body = [
                each for each in body[0]["data"]["choices"] if _GAME_ID.fullmatch(each["value"])
            ]
        for text in set(_texts(body)) - self._language_names:
            if english := _words(_NOT_WORDS.sub(" ", text)) - self._members_words():
                self.faults.append(f"English {sorted(english)} in {in_english(text)!r}")
            if wrong & set(text):
                self.faults.append(f"The wrong language for {in_english(text)!r}")

    def _is_for_one_member(self, response):
        message = response if isinstance(response, dict) else {}
        message = (message.get("resource") or {}).get("message") or message
        channel = self.world.backend.channels.get(int(message.get("channel_id", 0)))
        return bool(message.get("flags", 0) & _EPHEMERAL or (channel and not channel.guild_id))

    def _members_words(self):
        """Their names, old ones included, and what they have called a tournament."""
        backend = self.world.backend
        members = (member for guild in backend.guilds.values() for member in guild.members.values())
        names = [member.nick for member in members]
        names += [name for user in backend.users.values() for name in (user.name, user.global_name)]
        self._names |= _words(" ".join(filter(None, names)))
        return self._names | _words(self.world.given_names)
