import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;

/** Counts by a new key, which makes Kafka Streams add a repartition topic. */
public class Streams {
  public static void main(String[] words) {
    var settings = new Properties();
    settings.put("bootstrap.servers", words[0]);
    settings.put("state.dir", words[1]);
    settings.put("application.id", "order-totals");
    settings.put("default.key.serde", Serdes.StringSerde.class);
    settings.put("default.value.serde", Serdes.StringSerde.class);
    var builder = new StreamsBuilder();
    builder.<String, String>stream("orders").groupBy((key, order) -> "shop-" + Long.parseLong(order) % 20).count();
    new KafkaStreams(builder.build(), settings).start();
  }
}
