//! Look-ups that several of these rules use, so that no rule imports another.

pub mod replicas;
