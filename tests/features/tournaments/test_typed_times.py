"""It is 13:00 on Monday 2 March 2026, in Berlin."""

from datetime import datetime
from types import SimpleNamespace
from unittest.mock import AsyncMock
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.play import starts
from bot.features.tournaments.wording import typed_times
from bot.game import servers
from bot.game.model.refusals import Refusal
from bot.game.model.settings import Server
from bot.language import every_language, for_locale, speaking
from tests.simulated.world import START

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture
def meaning(monkeypatch):
    monkeypatch.setattr(servers, "get", AsyncMock(return_value=Server(1, BERLIN)))

    async def read(typed, locale="en-US"):
        with speaking(for_locale(locale)):
            try:
                parts = typed_times.read(typed, BERLIN.key, locale)
                moment = await starts.read(SimpleNamespace(now=lambda: START), 1, parts)
            except Refusal as refusal:
                return refusal.explain()
        return f"{moment:%m-%d %H:%M}"

    return read


ENGLISH = {
    "03-06 19:00": "Friday 19:00|fri 7pm|7 p.m. on Friday|FRIDAY, 7:00 PM|this Friday at 19|"
    "Fri. 19.00|Fridays 19h|friday evening at 7|Friday 6 March 19:00|March 6th, 7pm|7pm 6 March|"
    "2026-03-06 19:00|2026-03-06T19:00:00|２０２６－０３－０６　１９：００|<t:1772820000:F>|"
    "Friday @ 7pm|Friday - 19:00|6 Mar 2026 19:00",
    "03-02 20:00": "8pm|8 PM|20:00|20|tonight at 8|today 8|20.00|8 o'clock tonight|Monday 8pm",
    "03-03 18:30": "tomorrow 18:30|6:30pm tomorrow|tmrw 6.30pm|Tues 18h30",
    "03-03 12:00": "noon|12:00|12pm|tomorrow at noon",
    "03-03 09:00": "9am|09:00|tomorrow morning at 9",
    "03-09 10:00": "Monday 10:00|next Monday 10am",
}
OTHERS = {
    "de": "Freitag 19:00|am Freitag um 19 Uhr|Fr. 19.00 Uhr|Freitag, 6. März 19:00|6.3. 19:00",
    "es-ES": "viernes 19:00|el viernes a las 7 de la tarde|6 de marzo a las 19:00|6 mar 19:00",
    "fr": "vendredi 19h|vendredi à 19h00|ven. 19:00|le 6 mars à 19 h|vendredi soir à 7h",
    "it": "venerdì 19:00|venerdi alle 19|venerdì ore 19.00|6 marzo alle 19:00",
    "ja": "金曜日 19:00|金曜19時|金曜日の午後7時|3月6日(金) 19:00|２０２６年３月６日１９時",
    "ko": "금요일 19:00|금요일 오후 7시|3월 6일 19시|금 저녁 7시",
    "pl": "piątek 19:00|w piatek o 19|6 marca o godz. 19:00",
    "pt-BR": "sexta-feira 19:00|sexta às 19h|6 de março às 19:00|sexta 7 da noite",
    "ru": "пятница 19:00|в пятницу в 7 вечера|пт 19:00|6 марта в 19:00",
    "tr": "Cuma 19:00|cuma saat 19.00|Cuma akşam 7|6 Mart 19:00",
    "uk": "пʼятниця 19:00|у п'ятницю о 19:00|6 березня о 7 вечора",
    "zh-CN": "星期五 19:00|周五晚上7点|3月6日19点|3月6号 下午7点",
}
TOMORROW = {
    "de": "morgen 18:30",
    "es-ES": "mañana 18:30",
    "fr": "demain 18h30",
    "it": "domani alle 18:30",
    "ja": "明日の18時半",
    "ko": "내일 오후 6시 30분",
    "pl": "jutro 18:30",
    "pt-BR": "amanhã 18h30",
    "ru": "завтра в 18:30",
    "tr": "yarın 18.30",
    "uk": "завтра о 18:30",
    "zh-CN": "明天晚上6点半",
}


@pytest.mark.parametrize("meant", ENGLISH)
async def test_english(meaning, meant):
    forms = ENGLISH[meant].split("|")
    assert {form: await meaning(form) for form in forms} == dict.fromkeys(forms, meant)


@pytest.mark.parametrize("locale", OTHERS)
async def test_the_managers_own_language(meaning, locale):
    forms = [*OTHERS[locale].split("|"), "Friday 19:00", "Friday 7 pm"]
    assert {f: await meaning(f, locale) for f in forms} == dict.fromkeys(forms, "03-06 19:00")
    assert await meaning(TOMORROW[locale], locale) == "03-03 18:30"


@pytest.mark.parametrize("language", every_language())
async def test_a_suggestions_own_words_read_back(meaning, language):
    for day in range(3, 10):
        with speaking(language):
            label = typed_times.written(datetime(2026, 3, day, 9, 5, tzinfo=BERLIN))
        assert await meaning(label, language.replace("_", "-")) == f"03-0{day} 09:05"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Friday 7:30", "`2026-03-06 07:30` or `2026-03-06 19:30`"),
        ("8", "`2026-03-02 20:00` or `2026-03-03 08:00`"),
        ("next Friday 7pm", "`2026-03-06 19:00` or `2026-03-13 19:00`"),
        ("3/5 19:00", "2026-05-03"),
        ("today 9am", "has passed in Europe/Berlin. Type one that is to come, like `2026-03-03 19"),
        ("1 March 19:00", "has passed"),
        ("25 December 8pm", "12-25 20:00"),
        ("2027-03-05 19:00", "03-05 19:00"),
        ("2027-12-05 19:00", "must start within"),
        ("2026-03-29 02:30", "twice or never"),
        *(
            (typed, "can't read")
            for typed in (
                *("Friday", "soon", "25:00", "19:75", "5.03", "Saturday 6 March 19:00", "March 6"),
                *("7pm EST", "19:00 UTC+2", "Friday or Monday 19:00", "next 19:00", "in 2 hours"),
                *("19:00-21:00", "today tomorrow 19:00", "6 19:00", "9" * 100),
                *("Friday night at 12", "tonight 00:30", "20 min", "March 6 11:00-1:00pm"),
                *("2026-03-06T19:00:00-05:00", "2026-03-06 19:00 -0500", "2026-03-06T19:00Z"),
                "2026-03-06 19:00 UTC",
            )
        ),
    ],
)
async def test_what_is_past_or_unclear_is_refused(meaning, typed, answer):
    assert answer in await meaning(typed)
