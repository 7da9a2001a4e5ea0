import asyncio

from bot.chat.delivery.endpoint import Endpoint
from bot.chat.delivery.pacing import Pacer


async def test_a_call_waits_for_those_that_queued_before_their_bucket_had_a_name():
    pacer, endpoint, order = Pacer(), Endpoint("POST threads", "1", False), []

    async def later():
        async with pacer.turn(endpoint):
            order.append("later")

    async with pacer.turn(endpoint):
        pacer.read_headers(endpoint, {"X-RateLimit-Bucket": "named"})
        waiting = asyncio.create_task(later())
        await asyncio.sleep(0)
        order.append("first")
    await waiting
    assert order == ["first", "later"]
