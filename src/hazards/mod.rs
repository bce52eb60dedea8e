//! Faults that show only when a program is linked or run, found before that.
