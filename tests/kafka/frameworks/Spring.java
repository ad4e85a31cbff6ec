import java.util.Map;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.annotation.RetryableTopic;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.retry.annotation.Backoff;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** One order in ten fails every time, so it passes through each retry topic to the dead-letter topic. */
@EnableKafka
public class Spring {
  static Map<String, Object> cluster;

  public static void main(String[] words) {
    cluster = Map.of("bootstrap.servers", words[0]);
    // Run from its source file, this class is not on the class path where Spring would look.
    Thread.currentThread().setContextClassLoader(Spring.class.getClassLoader());
    new AnnotationConfigApplicationContext(Spring.class, Shipping.class);
  }

  public static class Shipping {
    @RetryableTopic(attempts = "3", backoff = @Backoff(delay = 10_000, multiplier = 3, maxDelay = 60_000))
    @KafkaListener(topics = "orders", groupId = "shipping")
    public void ship(String order) {
      if (order.endsWith("0")) throw new IllegalStateException("No address");
    }
  }

  @Bean
  KafkaAdmin admin() {
    return new KafkaAdmin(cluster);
  }

  @Bean
  TaskScheduler scheduler() {
    return new ThreadPoolTaskScheduler();
  }

  @Bean
  KafkaTemplate<String, String> defaultRetryTopicKafkaTemplate() {
    var text = new StringSerializer();
    return new KafkaTemplate<>(new DefaultKafkaProducerFactory<>(cluster, text, text));
  }

  @Bean
  ConcurrentKafkaListenerContainerFactory<String, String> kafkaListenerContainerFactory() {
    var factory = new ConcurrentKafkaListenerContainerFactory<String, String>();
    var text = new StringDeserializer();
    factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(cluster, text, text));
    return factory;
  }
}
