//! Files that another program has open. On Windows that can keep a new file from taking an old one's place.

use std::path::Path;

/// Whether a file cannot be replaced, even after the moment for which a virus scanner or an indexer holds one.
#[cfg(windows)]
pub(super) fn is_held(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::Duration;

    const RIGHT_TO_DELETE: u32 = 0x1_0000;
    const SHARING_VIOLATION: i32 = 32;
    const TRIES: u32 = 20;
    const PAUSE: Duration = Duration::from_millis(25);

    (0..TRIES).all(|tried| {
        std::thread::sleep(PAUSE * tried.min(1));
        let opened = std::fs::File::options().access_mode(RIGHT_TO_DELETE).open(path);
        opened.is_err_and(|refusal| refusal.raw_os_error() == Some(SHARING_VIOLATION))
    })
}

#[cfg(not(windows))]
pub(super) fn is_held(_: &Path) -> bool {
    false
}
