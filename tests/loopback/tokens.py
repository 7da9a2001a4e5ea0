"""What an interaction's token can do: one answer, and then edits and follow-ups."""

import time

from tests.loopback import messages
from tests.loopback.model import LOADING, PRIVATE, ApiError, Futile
from tests.loopback.places import ACCOUNT_INSTALL

_SEND, _DEFER_SEND, _UPDATE, _FORM = 4, 5, 7, 9
_FOLLOW_UPS_BY_ACCOUNT = 5


def callback(hub, asked, body):
    if asked and asked.acknowledged.is_set():
        raise ApiError(400, 40060)
    if not asked or time.perf_counter() > asked.asked_at + hub.seconds_to_answer:
        raise ApiError(404, 10062)
    kind, data = body["type"], body.get("data") or {}
    answer = {"interaction": {"id": str(asked.id), "type": 3}}
    if kind == _DEFER_SEND:
        data["flags"] = data.get("flags", 0) | LOADING
    if kind in (_SEND, _DEFER_SEND):
        asked.original = _reply(asked, data)
    elif kind == _UPDATE:
        messages.edit(asked.original, data)
    elif kind == _FORM:
        asked.form = data
    if kind in (_SEND, _DEFER_SEND, _UPDATE):
        answer["interaction"] |= {
            "response_message_id": str(asked.original.id),
            "response_message_loading": bool(asked.original.flags & LOADING),
            "response_message_ephemeral": bool(asked.original.flags & PRIVATE),
        }
    if kind in (_SEND, _UPDATE):
        answer["resource"] = {"type": kind, "message": asked.original.payload()}
    asked.acknowledge()
    return answer


def webhook(hub, asked, method, rest, body):
    if not asked or time.perf_counter() > asked.asked_at + hub.token_seconds:
        raise Futile(401, 50027)
    if asked.is_revoked:
        asked.asked_at -= hub.token_seconds  # The bot could not have known, but now it does.
        raise ApiError(401, 50027)
    if not asked.acknowledged.is_set():
        raise ApiError(404, 10015)
    if rest:
        return messages.change(_own_message(asked, rest[1]), method, body)
    if asked.original.flags & LOADING and asked.original.id in asked.channel.room.messages:
        return messages.change(asked.original, "PATCH", body)  # It fills the placeholder.
    is_capped = asked.channel.room.place.install == ACCOUNT_INSTALL
    if is_capped and asked.follow_ups == _FOLLOW_UPS_BY_ACCOUNT:
        raise Futile(400, 40094)
    follow_up = _reply(asked, body)
    asked.follow_ups += 1
    return follow_up.payload()


def _own_message(asked, name):
    if "original" in name:
        return asked.original
    for message in (asked.original, *asked.replies):
        if message.id == int(name):
            return message
    raise Futile(404, 10008)


def _reply(asked, body):
    room = asked.channel.room
    if room.place.install == ACCOUNT_INSTALL and asked.user_id in room.without_external_apps:
        body["flags"] = body.get("flags", 0) | PRIVATE
    asked.replies.append(messages.create(asked.channel, body, asked.installer_id))
    return asked.replies[-1]
