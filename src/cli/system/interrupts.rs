//! Work that must clean up before a signal ends the process.

use std::ffi::c_int;
use std::io;
use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, SigmaskHow, Signal, kill, raise, sigaction};
use nix::unistd::Pid;

const INTERRUPTS: [Signal; 4] = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT];

/// The interrupt that has come, and the process that is to get it too. 0 is none.
static RECEIVED: AtomicI32 = AtomicI32::new(0);
static CHILD: AtomicI32 = AtomicI32::new(0);
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// For brief work on this thread alone.
pub fn deferred<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let signals = INTERRUPTS.into_iter().chain([Signal::SIGXFSZ]);
    let mask = SigSet::from_iter(signals).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let result = work();
    mask.thread_set_mask()?;
    Ok(result)
}

/// For work that starts programs, which would inherit a deferral. An interrupt sets the flag that the work is given,
/// and takes effect afterwards.
pub fn as_request_to_stop<T>(work: impl FnOnce(&Arc<AtomicBool>) -> T) -> io::Result<T> {
    let stop = LazyLock::force(&STOP);
    let action = SigAction::new(SigHandler::Handler(note_interrupt), SaFlags::SA_RESTART, SigSet::empty());
    // SAFETY: the handler only uses atomics and `kill`, and any other action was in place before.
    let set = |signal, action: &SigAction| unsafe { sigaction(signal, action) };
    let mut earlier = Vec::new();
    for signal in INTERRUPTS {
        let old = set(signal, &action)?;
        // As under `nohup`.
        if matches!(old.handler(), SigHandler::SigIgn) {
            set(signal, &old)?;
        }
        earlier.push((signal, old));
    }
    let result = work(stop);
    earlier.iter().try_for_each(|(signal, old)| set(*signal, old).map(drop))?;
    Signal::try_from(RECEIVED.load(SeqCst)).map_or(Ok(()), raise)?;
    Ok(result)
}

/// Waits for a program. Within [`as_request_to_stop`], an interrupt is passed on to it.
pub fn wait_for(child: &mut Child) -> io::Result<ExitStatus> {
    CHILD.store(child.id().cast_signed(), SeqCst);
    pass_on();
    let status = child.wait();
    CHILD.store(0, SeqCst);
    status
}

extern "C" fn note_interrupt(signal: c_int) {
    RECEIVED.store(signal, SeqCst);
    STOP.store(true, SeqCst);
    pass_on();
}

fn pass_on() {
    if let (child @ 1.., Ok(signal)) = (CHILD.load(SeqCst), Signal::try_from(RECEIVED.load(SeqCst))) {
        // It may have ended by itself.
        let _ = kill(Pid::from_raw(child), signal);
    }
}
