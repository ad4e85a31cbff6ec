//! JSON, metric series and other evidence.
