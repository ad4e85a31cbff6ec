package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	address, group, topic, reset := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	now := func() string { return time.Now().Format("2006-01-02T15:04:05.000Z07:00 ") }
	options := []kgo.Opt{
		kgo.SeedBrokers(address), kgo.ConsumerGroup(group), kgo.ConsumeTopics(topic),
		kgo.SessionTimeout(6 * time.Second), kgo.HeartbeatInterval(time.Second),
		kgo.AutoCommitInterval(time.Second), kgo.FetchMaxWait(500 * time.Millisecond),
		kgo.WithLogger(kgo.BasicLogger(os.Stderr, kgo.LogLevelInfo, now)),
	}
	if reset == "latest" {
		options = append(options, kgo.ConsumeResetOffset(kgo.NewOffset().AtEnd()))
	}
	client, err := kgo.NewClient(options...)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	running, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	for running.Err() == nil {
		client.PollFetches(running).EachRecord(func(record *kgo.Record) {
			if string(record.Value) == "slow" {
				time.Sleep(15 * time.Second)
			}
			fmt.Println(string(record.Value))
		})
	}
}
