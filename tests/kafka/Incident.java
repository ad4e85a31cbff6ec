// One member reads two topics under steady traffic, and never gets past offset 40 of orders.v1 partition 2.

import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

public class Incident {
  /** An export quotes a name of more than 24 characters. */
  static final Map<String, Integer> TOPICS = Map.of("orders.v1", 3, "refunds.awaiting.approval.v1", 1);
  static final TopicPartition STUCK = new TopicPartition("orders.v1", 2);
  static final long STUCK_AT = 40;
  static final int BACKLOG = 3000;
  static final int MILLIS_PER_RECORD = 50;

  public static void main(String[] arguments) throws Exception {
    Map<String, Object> server = Map.of("bootstrap.servers", arguments[0]);
    try (var admin = Admin.create(server)) {
      var topics = new ArrayList<NewTopic>();
      TOPICS.forEach((name, partitions) -> topics.add(new NewTopic(name, partitions, (short) 1)));
      admin.createTopics(topics, new CreateTopicsOptions().timeoutMs(200_000)).all().get();
    }
    var producer = new KafkaProducer<>(server, new StringSerializer(), new StringSerializer());
    for (int round = 0; round < BACKLOG; round++) writeToEach(producer);
    producer.flush();
    new Thread(() -> writeSteadily(producer)).start();
    consume(server, arguments[1]);
  }

  static void writeToEach(Producer<String, String> producer) {
    TOPICS.forEach((topic, partitions) -> {
      for (int number = 0; number < partitions; number++) producer.send(new ProducerRecord<>(topic, number, null, "x"));
    });
  }

  /** Goes by the clock, so that the rate holds on a busy machine. */
  static void writeSteadily(Producer<String, String> producer) {
    for (long due = System.currentTimeMillis(); ; due += MILLIS_PER_RECORD) {
      while (System.currentTimeMillis() < due) java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
      writeToEach(producer);
    }
  }

  static void consume(Map<String, Object> server, String group) {
    var settings = new HashMap<>(server);
    settings.putAll(Map.of("group.id", group, "enable.auto.commit", false, "auto.offset.reset", "earliest"));
    settings.putAll(Map.of("session.timeout.ms", 15_000, "heartbeat.interval.ms", 1000, "max.poll.records", 100_000));
    var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    consumer.subscribe(TOPICS.keySet());
    for (boolean isStaged = false; ; java.util.concurrent.locks.LockSupport.parkNanos(300_000_000)) {
      consumer.poll(Duration.ofMillis(200));
      var commits = new HashMap<TopicPartition, OffsetAndMetadata>();
      for (var partition : consumer.assignment()) commits.put(partition, new OffsetAndMetadata(consumer.position(partition)));
      boolean hasReadBacklog = !commits.isEmpty() && commits.values().stream().allMatch(at -> at.offset() >= BACKLOG);
      commits.replace(STUCK, new OffsetAndMetadata(STUCK_AT));
      consumer.commitSync(commits);
      if (hasReadBacklog && !isStaged) System.out.println("staged");
      isStaged |= hasReadBacklog;
    }
  }
}
