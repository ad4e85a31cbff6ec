import logging
import signal
import sys
import threading
import time

from kafka import KafkaConsumer

address, group, topic, reset = sys.argv[1:]
logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
consumer = KafkaConsumer(
    topic,
    bootstrap_servers=address,
    group_id=group,
    auto_offset_reset=reset,
    session_timeout_ms=6000,
    heartbeat_interval_ms=1000,
    max_poll_interval_ms=10_000,
    auto_commit_interval_ms=1000,
)
stopping = threading.Event()
signal.signal(signal.SIGTERM, lambda *_: stopping.set())
while not stopping.is_set():
    for records in consumer.poll(500).values():
        for record in records:
            if record.value == b"slow":
                time.sleep(15)
            print(record.value.decode(), flush=True)
consumer.close()
