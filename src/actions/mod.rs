//! What to do next: capture script, scaling plan, reset plan and alert rules.
