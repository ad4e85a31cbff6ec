package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/IBM/sarama"
)

type handler struct{}

func (handler) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (handler) Cleanup(sarama.ConsumerGroupSession) error { return nil }
func (handler) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for record := range claim.Messages() {
		if string(record.Value) == "slow" {
			time.Sleep(15 * time.Second)
		}
		session.MarkMessage(record, "")
		fmt.Println(string(record.Value))
	}
	return nil
}

func main() {
	address, group, topic, reset := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	sarama.Logger = log.New(os.Stderr, "[sarama] ", log.LstdFlags)
	config := sarama.NewConfig()
	config.Version = sarama.V3_6_0_0
	config.ChannelBufferSize = 1
	config.Consumer.Group.Session.Timeout = 6 * time.Second
	config.Consumer.Group.Heartbeat.Interval = time.Second
	if reset == "earliest" {
		config.Consumer.Offsets.Initial = sarama.OffsetOldest
	}
	consumer, err := sarama.NewConsumerGroup([]string{address}, group, config)
	if err != nil {
		log.Fatal(err)
	}
	defer consumer.Close()
	running, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	for running.Err() == nil {
		if err := consumer.Consume(running, []string{topic}, handler{}); err != nil {
			log.Printf("Error from consumer: %v", err)
		}
	}
}
