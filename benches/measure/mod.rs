//! The time and memory of one run of a program.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::common::Work;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub time: Duration,
    pub peak_bytes: u64,
}

/// The command may write the file `out` of `work`.
pub fn cost(command: &mut Command, work: &Work) -> Cost {
    // Removing a large file costs as much as writing it, and would fall on whichever command came next.
    let _ = std::fs::remove_file(work.path("out"));
    // A child starts with its parent's peak. This lowers that to what the parent holds now.
    std::fs::write("/proc/self/clear_refs", "5").unwrap();
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("scripts/lab installs the peers");
    let end = child.wait4().unwrap();
    assert!(end.status.success(), "{command:?} failed");
    Cost { time: start.elapsed(), peak_bytes: end.rusage.maxrss }
}
