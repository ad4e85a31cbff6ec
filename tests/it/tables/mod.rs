//! Text tables, their damage and the input limits.
