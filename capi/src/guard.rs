//! Runs a job on a stack of its own, which it can leave at any point.
//!
//! The caller's stack may be small. And LLVM's fatal errors can neither return nor be unwound, so the only way back
//! to the caller is to leave the job suspended for good.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::{mem, ptr};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

/// As much as the command has.
const STACK_BYTES: usize = 8 << 20;
const MAX_PRINTED_BYTES: usize = 1024;

struct Running<'a> {
    way_out: &'a Yielder<(), Vec<u8>>,
    /// It never grows, since what is printed may be that memory has run out.
    printed: RefCell<Vec<u8>>,
}

thread_local! {
    static RUNNING: Cell<*const Running<'static>> = const { Cell::new(ptr::null()) };
}

fn with_running<T>(work: impl FnOnce(&Running<'_>) -> T) -> Option<T> {
    // SAFETY: the pointer is set only while this thread is inside the job on whose stack it lies.
    unsafe { RUNNING.get().as_ref() }.map(work)
}

/// Fails with what the job has printed, if it panics or is abandoned. Only a panic frees what it held.
pub fn run<T: 'static>(job: impl FnOnce() -> T + 'static) -> Result<T, Vec<u8>> {
    let mut printed = Vec::new();
    let (Ok(()), Ok(stack)) = (printed.try_reserve_exact(MAX_PRINTED_BYTES), DefaultStack::new(STACK_BYTES)) else {
        return Err(printed);
    };
    let mut coroutine = Coroutine::with_stack(stack, |way_out, ()| {
        let running = Running { way_out, printed: printed.into() };
        RUNNING.set(ptr::from_ref(&running).cast());
        keep_panic_messages();
        let outcome = panic::catch_unwind(AssertUnwindSafe(job));
        RUNNING.set(ptr::null());
        outcome.map_err(|_| running.printed.take())
    });
    match coroutine.resume(()) {
        CoroutineResult::Return(outcome) => outcome,
        CoroutineResult::Yield(printed) => {
            RUNNING.set(ptr::null());
            // Dropping it would unwind it.
            mem::forget(coroutine);
            Err(printed)
        }
    }
}

/// The usual hook takes a lock that an abandoned job may hold. A caller in Rust has a hook of its own.
fn keep_panic_messages() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !keep_printed(panic.to_string().as_bytes()) {
                usual(panic);
            }
        }));
    });
}

/// Gives whether this thread is inside a job, and so whether the text is kept.
pub fn keep_printed(text: &[u8]) -> bool {
    let keep = |running: &Running<'_>| {
        let mut printed = running.printed.borrow_mut();
        let room = printed.capacity() - printed.len();
        printed.extend(text.iter().take(room));
    };
    with_running(keep).is_some()
}

/// Makes [`run`] fail. It returns only if this thread is inside no job.
pub fn abandon() {
    with_running(|running| running.way_out.suspend(running.printed.take()));
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::rc::Rc;

    use super::*;

    fn last_words(job: impl FnOnce() + 'static) -> String {
        let printed = run(job).unwrap_err();
        assert_eq!(run(|| 7), Ok(7));
        String::from_utf8(printed).unwrap()
    }

    #[test]
    fn a_panic_fails_the_job_and_frees_what_it_held() {
        let held = Rc::new(5);
        let in_job = held.clone();
        assert!(last_words(move || panic!("no more than {in_job}")).ends_with("no more than 5"));
        assert_eq!(Rc::strong_count(&held), 1);
    }

    #[test]
    fn an_abort_ends_only_the_job() {
        let job = || {
            std::io::stderr().write_all(b"no way on").unwrap();
            std::process::abort()
        };
        assert_eq!(last_words(job), "no way on");
    }

    #[test]
    fn a_lack_of_memory_ends_only_the_job() {
        let job = || drop(std::hint::black_box(Vec::<u8>::with_capacity(usize::MAX / 4)));
        assert!(last_words(job).starts_with("memory allocation of"));
    }
}
