//! Files that other programs and people wrote.
