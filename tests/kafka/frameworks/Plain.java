import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Ten orders a second, and a consumer of no framework that reads them. */
public class Plain {
  public static void main(String[] words) throws Exception {
    Map<String, Object> cluster = Map.of("bootstrap.servers", words[0]);
    Map<String, Object> group = Map.of("bootstrap.servers", words[0], "group.id", "billing");
    try (var admin = Admin.create(cluster)) {
      admin.createTopics(List.of(new NewTopic("orders", 3, (short) 1))).all().get();
    }
    var producer = new KafkaProducer<>(cluster, new StringSerializer(), new StringSerializer());
    var consumer = new KafkaConsumer<>(group, new StringDeserializer(), new StringDeserializer());
    consumer.subscribe(List.of("orders"));
    System.out.println("producing");
    for (long order = 0; ; order++) {
      producer.send(new ProducerRecord<>("orders", "order-" + order, Long.toString(order)));
      consumer.poll(Duration.ZERO);
      Thread.sleep(100);
    }
  }
}
