//! Capture scripts, plans, resets and alert rules.
