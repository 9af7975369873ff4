fn main() -> std::process::ExitCode {
    snagless::cli::main(open_editor)
}

#[cfg(not(windows))]
use snagless::app::run as open_editor;

/// The program is a console one, so that a shell waits for a subcommand and gets its output and status. The editor
/// closes a console that was opened for it alone, as on a double-click, and then has only a dialog to report in.
#[cfg(windows)]
fn open_editor(launch: snagless::cli::Launch) -> anyhow::Result<()> {
    use std::io::IsTerminal;
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

    let mut ids = [0; 2];
    // SAFETY: it is given a buffer and that buffer's length.
    let sharers = unsafe { GetConsoleProcessList(ids.as_mut_ptr(), ids.len() as u32) };
    let errors = std::io::stderr();
    let is_redirected = !errors.is_terminal() && !errors.as_raw_handle().is_null();
    if sharers > 1 || is_redirected {
        return snagless::app::run(launch);
    }
    // SAFETY: it takes no arguments, and nothing has used the console's handles.
    unsafe { FreeConsole() };
    snagless::app::run(launch).inspect_err(|error| {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Snagless");
        dialog.set_description(format!("{error:#}")).show();
    })
}
