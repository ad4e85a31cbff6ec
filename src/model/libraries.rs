//! Tells public code from an application's own, by the name of a class or a method.

#[rustfmt::skip]
const PACKAGES: &[&str] = &[
    "java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "scala.", "kotlin.", "kotlinx.", "groovy.", "clojure.",
    "org.apache.", "org.springframework.", "io.confluent.", "io.debezium.", "kafka.errors.", "kafka.common.",
    "io.micrometer.", "io.opentelemetry.", "io.micronaut.", "io.quarkus.", "io.smallrye.", "io.vertx.", "io.netty.",
    "io.grpc.", "reactor.", "io.reactivex.", "akka.", "io.github.resilience4j.", "net.bytebuddy.", "org.aspectj.",
    "com.zaxxer.hikari.", "com.alibaba.druid.", "com.alibaba.fastjson", "com.mchange.", "org.hibernate.", "org.jooq.",
    "org.mybatis.", "com.baomidou.", "com.mysql.", "org.mariadb.", "org.postgresql.", "oracle.jdbc.", "oracle.net.",
    "com.microsoft.sqlserver.", "com.mongodb.", "com.datastax.", "com.clickhouse.", "org.elasticsearch.",
    "org.opensearch.", "co.elastic.", "redis.clients.", "io.lettuce.", "org.redisson.", "org.rocksdb.", "okhttp3.",
    "okio.", "retrofit2.", "feign.", "com.amazonaws.", "software.amazon.", "com.google.common.", "com.google.gson.",
    "com.google.protobuf.", "com.fasterxml.", "org.slf4j.", "ch.qos.logback.", "org.xerial.", "net.jpountz.",
    "com.github.luben.", "org.eclipse.jetty.", "com.rabbitmq.", "datadog.trace.",
];

/// Built into Python and JavaScript, where they have no package.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "Error", "Exception", "TypeError", "ValueError", "KeyError", "IndexError", "AttributeError", "RuntimeError",
    "OSError", "TimeoutError", "ConnectionError", "MemoryError", "SyntaxError", "RangeError", "ReferenceError",
    "UnicodeDecodeError",
];

pub fn is_library(name: &str) -> bool {
    PACKAGES.iter().any(|package| name.starts_with(package)) || BUILT_IN.contains(&name)
}
