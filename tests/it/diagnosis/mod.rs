//! Verdicts, findings and forecasts.
