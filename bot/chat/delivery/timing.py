"""Measures what eats into an interaction's three seconds: its way here, and the upload back."""

import math
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

_ACKNOWLEDGE_BY_SECONDS = 1.5
"""Discord allows three, and the request itself takes time."""
_UPLOADS_REMEMBERED_SECONDS = 60
_DATE_PRECISION = timedelta(seconds=1)


class Timing:
    def __init__(self) -> None:
        self._clock_lead = timedelta()
        """This machine's clock is this far ahead of Discord's."""
        self._upload_seconds, self._uploaded_at = 0.0, -math.inf

    @property
    def upload_seconds(self) -> float:
        """The next upload is expected to take as long as recent ones, if there are any."""
        is_recent = time.monotonic() - self._uploaded_at < _UPLOADS_REMEMBERED_SECONDS
        return self._upload_seconds if is_recent else 0

    def by_our_clock(self, discords_time: datetime) -> datetime:
        return discords_time + self._clock_lead

    def seconds_to_acknowledge(self, created_at: datetime, now: datetime) -> float:
        """Return how long an interaction can still be left unanswered.

        `created_at` is Discord's time.
        """
        age = (now - self.by_our_clock(created_at)).total_seconds()
        return _ACKNOWLEDGE_BY_SECONDS - max(age, 0)

    def note_upload(self, seconds: float) -> None:
        self._upload_seconds = (self.upload_seconds + seconds) / 2
        self._uploaded_at = time.monotonic()

    def note_date(self, header: str, sent_at: datetime, answered_at: datetime) -> None:
        """Correct for a wrong clock, by as little as makes an answer's Date header possible."""
        with suppress(ValueError):
            date = parsedate_to_datetime(header).replace(tzinfo=UTC)
            least, most = sent_at - date - _DATE_PRECISION, answered_at - date
            self._clock_lead = min(max(self._clock_lead, least), most)
