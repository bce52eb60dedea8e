//! Work that must clean up before a signal ends the process.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// For brief work on this thread alone.
pub fn deferred<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let signals = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT, Signal::SIGXFSZ];
    let mask = SigSet::from_iter(signals).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let result = work();
    mask.thread_set_mask()?;
    Ok(result)
}

/// For work that starts programs, which would inherit a deferral. A signal sets `stop`, and takes effect afterwards.
pub fn as_request_to_stop<T>(stop: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> io::Result<T> {
    let is_over = Arc::new(AtomicBool::new(false));
    let signals = [SIGINT, SIGTERM].map(|signal| (signal, Arc::new(AtomicBool::new(false))));
    for (signal, has_come) in &signals {
        flag::register_conditional_default(*signal, is_over.clone())?;
        flag::register(*signal, has_come.clone())?;
        flag::register(*signal, stop.clone())?;
    }
    let result = work();
    is_over.store(true, Ordering::SeqCst);
    for (signal, _) in signals.iter().filter(|(_, has_come)| has_come.load(Ordering::SeqCst)) {
        low_level::raise(*signal)?;
    }
    Ok(result)
}
