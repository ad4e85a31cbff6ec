package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/segmentio/kafka-go"
)

func main() {
	address, group, topic, reset := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	config := kafka.ReaderConfig{
		Brokers: []string{address}, GroupID: group, Topic: topic,
		SessionTimeout: 6 * time.Second, HeartbeatInterval: time.Second, MaxWait: 2 * time.Second,
		Logger: log.Default(), ErrorLogger: log.Default(),
		// The shape of the default id, which would hold this machine's name.
		Dialer: &kafka.Dialer{ClientID: "billing@app-0 (github.com/segmentio/kafka-go)", Timeout: 10 * time.Second},
	}
	if reset == "latest" {
		config.StartOffset = kafka.LastOffset
	}
	reader := kafka.NewReader(config)
	defer reader.Close()
	running, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	for running.Err() == nil {
		record, err := reader.ReadMessage(running)
		if err != nil {
			log.Printf("could not read a message: %v", err)
			continue
		}
		if string(record.Value) == "slow" {
			time.Sleep(15 * time.Second)
		}
		fmt.Println(string(record.Value))
	}
}
