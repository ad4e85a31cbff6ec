//! Reports, saved cases and the command line.
