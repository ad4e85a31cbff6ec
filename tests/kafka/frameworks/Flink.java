import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** A job on a mini cluster, which commits its offsets at each checkpoint. */
public class Flink {
  public static void main(String[] words) throws Exception {
    var settings = Configuration.fromMap(Map.of(
        "execution.checkpointing.interval", "60s",
        "jobmanager.bind-host", "127.0.0.1",
        "taskmanager.bind-host", "127.0.0.1",
        "rest.bind-address", "127.0.0.1"));
    var job = StreamExecutionEnvironment.createLocalEnvironment(2, settings);
    var orders = KafkaSource.<String>builder()
        .setBootstrapServers(words[0])
        .setTopics("orders")
        .setGroupId("fraud-scores")
        .setValueOnlyDeserializer(new SimpleStringSchema())
        .build();
    job.fromSource(orders, WatermarkStrategy.noWatermarks(), "orders").sinkTo(new DiscardingSink<>());
    job.execute();
  }
}
