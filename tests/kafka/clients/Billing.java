package com.example.billing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Map;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;

@EnableKafka
public class Billing {
  static Map<String, Object> settings;

  public static void main(String[] words) {
    settings = Map.of(
        "bootstrap.servers", words[0], "group.id", words[1], "auto.offset.reset", words[3],
        "session.timeout.ms", 6000, "heartbeat.interval.ms", 1000, "max.poll.interval.ms", 10_000);
    System.setProperty("topic", words[2]);
    new AnnotationConfigApplicationContext(Billing.class, Invoices.class).registerShutdownHook();
  }

  public static class Invoices {
    @KafkaListener(topics = "${topic}")
    public void bill(String order) throws IOException {
      System.out.println(order);
      if (order.equals("bad")) throw new IllegalStateException("The order has no address");
      // The record comes again after the eviction, and is slow only once.
      if (order.equals("slow") && System.setProperty("waited", "yes") == null) askSilentServer();
    }

    void askSilentServer() throws IOException {
      var loopback = InetAddress.getLoopbackAddress();
      try (var server = new ServerSocket(0, 1, loopback); var socket = new Socket(loopback, server.getLocalPort())) {
        socket.setSoTimeout(15_000);
        socket.getInputStream().read();
      } catch (SocketTimeoutException expected) {
        return;
      }
    }
  }

  @Bean
  ConcurrentKafkaListenerContainerFactory<String, String> kafkaListenerContainerFactory() {
    var factory = new ConcurrentKafkaListenerContainerFactory<String, String>();
    var text = new StringDeserializer();
    factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(settings, text, text));
    return factory;
  }
}
