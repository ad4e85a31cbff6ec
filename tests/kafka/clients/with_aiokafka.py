import asyncio
import logging
import signal
import sys

from aiokafka import AIOKafkaConsumer

address, group, topic, reset = sys.argv[1:]
logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")


async def main():
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    async with AIOKafkaConsumer(
        topic,
        bootstrap_servers=address,
        group_id=group,
        auto_offset_reset=reset,
        session_timeout_ms=6000,
        heartbeat_interval_ms=1000,
        max_poll_interval_ms=10_000,
        auto_commit_interval_ms=1000,
    ) as consumer:
        while not stopping.is_set():
            for records in (await consumer.getmany(timeout_ms=500)).values():
                for record in records:
                    if record.value == b"slow":
                        await asyncio.sleep(15)
                    print(record.value.decode(), flush=True)


asyncio.run(main())
