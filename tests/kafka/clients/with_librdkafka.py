import signal
import sys
import time

from confluent_kafka import Consumer

protocol, address, group, topic, reset = sys.argv[1:]
settings = {"bootstrap.servers": address, "group.id": group, "auto.offset.reset": reset, "group.protocol": protocol}
settings |= {"max.poll.interval.ms": 10_000, "auto.commit.interval.ms": 1000}
if protocol == "classic":
    settings |= {"session.timeout.ms": 6000, "heartbeat.interval.ms": 1000}
consumer = Consumer(settings)
consumer.subscribe([topic])
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
try:
    while True:
        record = consumer.poll(0.5)
        if record is None:
            continue
        if record.error():
            print(f"Consumer error: {record.error()}", file=sys.stderr)
            continue
        if record.value() == b"slow":
            time.sleep(15)
        print(record.value().decode(), flush=True)
finally:
    consumer.close()
