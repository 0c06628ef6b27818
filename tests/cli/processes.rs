//! Signals, child processes and resources.
