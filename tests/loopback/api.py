"""What every REST call passes through: latency, the token, outages, limits and faults."""

import asyncio
import time

import msgspec
from aiohttp import web

from tests.loopback import rest
from tests.loopback.limits import Limited
from tests.loopback.model import TOKEN, ApiError, Call, Futile

_RECORD = b"tEXtrecord\0"


def json_response(data, status=200, **headers):
    # discord.py parses a body only when the type is exactly this, with no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=msgspec.json.encode(data), status=status, headers=headers)


async def serve(hub, request):
    try:
        body = _read_body(await request.read(), request.content_type) or dict(request.query)
    except ConnectionError:  # The bot was killed halfway through sending.
        return web.Response(status=400)
    target = rest.resolve(hub, request.method, request.path)
    call = Call(target.kind, target.route, request.path, time.perf_counter(), _record_in(body))
    hub.calls[target.kind] += 1
    if hub.on_call:
        hub.on_call(target.server_id, call)
    if target.room:
        target.room.calls.append(call)
        if target.room.on_request:
            target.room.on_request(f"{request.path} {body}")
    if target.answers and target.answers.answered_at is None:
        target.answers.answered_at = call.at
    each_way = hub.chance.uniform(*hub.latency) / 2
    uploading = target.room.upload_seconds if target.room and call.record else 0
    await asyncio.sleep(each_way + uploading)
    headers = {}
    try:
        response = await _respond(hub, request, target, body, headers)
    except ApiError as error:
        if isinstance(error, Limited):
            hub.limits.refused[error.scope] += 1
        elif error.status in (401, 403):
            hub.invalid[error.status] += 1
        if isinstance(error, Futile):
            where = f" in {target.room.place.value}" if target.room else ""
            hub.futile[f"{target.route}{where}: {error.code}"] += 1
        refusal = {"code": error.code, "message": "Refused", **error.details}
        response = json_response(refusal, error.status, **headers | error.headers)
    call.status = response.status
    while hub.events:
        await hub.dispatch(*hub.events.pop(0))
    await asyncio.sleep(each_way)
    call.answered_at = time.perf_counter()
    return response


async def _respond(hub, request, target, body, headers):
    if (blocked := hub.cloudflare.answer(target.route)) is not None:
        return blocked
    if target.kind not in ("callback", "webhook"):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise ApiError(401, 0)
        hub.limits.count_globally(target.route)
    if hub.is_failing(target.server_id):
        return web.Response(status=503, text="upstream connect error")
    fault = target.room and target.room.fault
    if fault and (response := await fault(request, lambda: target.act(body))) is not None:
        return response
    if target.kind != "callback":
        headers |= hub.limits.count_in_bucket(target.route, target.resource)
    answer = target.act(body)
    if answer is None:
        return web.Response(status=204, headers=headers)
    return json_response(answer, 201 if target.kind == "thread" else 200, **headers)


def _record_in(body):
    return (body.get("data") or body).get("record") if isinstance(body, dict) else None


def _read_body(data, content_type):
    """The JSON, and under `record` that of any picture. A real multipart parser is too slow."""
    if not content_type.startswith("multipart"):
        return msgspec.json.decode(data) if data else {}
    start = data.index(b"\r\n\r\n") + 4
    body = msgspec.json.decode(data[start : data.index(b"\r\n--", start)])
    message = body.get("data", body)
    message["has_upload"] = True
    if (at := data.find(_RECORD)) > 0:
        end = at + 4 + int.from_bytes(data[at - 4 : at])
        message["record"] = data[at + len(_RECORD) : end].decode()
    return body
