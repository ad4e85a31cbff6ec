// Groups whose ids hold spaces, digits, commas and quotes, on topics whose names are numbers.

import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

public class Names {
  static final List<String> TOPICS = List.of("1999", "7");

  /** The arguments are the server, a group that gets a member, and groups that only have commits. */
  public static void main(String[] arguments) throws Exception {
    Map<String, Object> server = Map.of("bootstrap.servers", arguments[0]);
    try (var admin = Admin.create(server);
        var producer = new KafkaProducer<>(server, new StringSerializer(), new StringSerializer())) {
      var topics = TOPICS.stream().map(name -> new NewTopic(name, 2, (short) 1)).toList();
      admin.createTopics(topics, new CreateTopicsOptions().timeoutMs(200_000)).all().get();
      for (int count = 0; count < 52; count++) producer.send(new ProducerRecord<>("1999", 0, null, "x"));
    }
    var commits =
        Map.of(new TopicPartition("1999", 0), new OffsetAndMetadata(40), new TopicPartition("7", 0), new OffsetAndMetadata(0));
    for (int place = 2; place < arguments.length; place++) {
      try (var consumer = consumer(server, arguments[place])) {
        consumer.commitSync(commits);
      }
    }
    var member = consumer(server, arguments[1]);
    member.subscribe(TOPICS);
    while (member.assignment().isEmpty()) member.poll(Duration.ofMillis(200));
    member.commitSync(commits);
    System.out.println("staged");
    while (true) member.poll(Duration.ofSeconds(1));
  }

  static Consumer<String, String> consumer(Map<String, Object> server, String group) {
    var settings = new HashMap<>(server);
    settings.putAll(Map.of("group.id", group, "enable.auto.commit", false));
    return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
  }
}
