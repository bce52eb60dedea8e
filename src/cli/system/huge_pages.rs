//! The allocator forbids huge pages, and programs that this one starts would inherit that.
//!
//! They do not pay here: in a virtual machine, one that the host has taken back costs seven times its small pages.

pub fn allow() {
    // A refusal costs only time.
    let _ = rustix::thread::disable_transparent_huge_pages(false);
}
