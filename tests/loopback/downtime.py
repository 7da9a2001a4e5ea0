"""The record of when members could not reach the bot."""

import time


class Downtime:
    """A cause is a pair, such as ("shard", 3). Times are the wall clock's, as in the database."""

    def __init__(self):
        self._began = {}
        self._past = []

    def __contains__(self, cause):
        return cause in self._began

    def set(self, cause, is_down):
        if is_down:
            self._began.setdefault(cause, time.time())
        elif cause in self._began:
            self._past.append((cause, self._began.pop(cause), time.time()))

    def seconds_free_of(self, causes, since, until):
        ongoing = [(cause, began, until) for cause, began in self._began.items()]
        spans = sorted(span for cause, *span in self._past + ongoing if cause in causes)
        free = 0
        for began, ended in [*spans, (until, until)]:
            free += max(0, min(began, until) - since)
            since = max(since, ended)
        return free
