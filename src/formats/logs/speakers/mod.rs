//! What each broker and client writes, one file for each.

mod broker;
mod connect;
mod franz_go;
mod java;
mod kafka_go;
mod kafka_python;
mod kafkajs;
mod librdkafka;
mod sarama;
mod spring;
mod streams;

use super::vocabulary::Vocabulary;

/// Earlier speakers are asked first, so a framework comes before the client whose words it quotes.
pub const VOCABULARIES: [Vocabulary; 11] = [
    broker::VOCABULARY,
    connect::VOCABULARY,
    librdkafka::VOCABULARY,
    kafkajs::VOCABULARY,
    franz_go::VOCABULARY,
    sarama::VOCABULARY,
    kafka_go::VOCABULARY,
    kafka_python::VOCABULARY,
    streams::VOCABULARY,
    spring::VOCABULARY,
    java::VOCABULARY,
];
