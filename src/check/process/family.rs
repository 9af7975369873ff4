//! An engine and whatever it starts, all of which end with it or with us.

use std::io::Result;
use std::process::{Child, Command, Stdio};

#[derive(Debug)]
pub(super) struct Family {
    pub engine: Child,
    /// Leads the engine's process group and kills it when its own input closes, which happens even if we are killed.
    #[cfg(unix)]
    warden: Child,
    /// Windows ends a job's processes when its last handle closes, which also happens if we are killed.
    #[cfg(windows)]
    _job: win32job::Job,
}

fn piped(command: &mut Command) -> Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

impl Family {
    #[cfg(unix)]
    pub fn start(command: &str) -> Result<Self> {
        use std::os::unix::process::CommandExt;
        let warden = piped(Command::new("/bin/sh").args(["-c", "read line; kill -s KILL 0"]).process_group(0))?;
        let engine = piped(Command::new("/bin/sh").args(["-c", command]).process_group(warden.id() as i32))?;
        Ok(Self { engine, warden })
    }

    #[cfg(windows)]
    pub fn start(command: &str) -> Result<Self> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;
        const NO_WINDOW: u32 = 0x0800_0000;

        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // With /S, the outer quotes are all that `cmd` takes off.
        let line = format!(r#"/D /S /C "{}""#, with_backslashes(command.trim()));
        let family = Self { engine: piped(Command::new("cmd").raw_arg(line).creation_flags(NO_WINDOW))?, _job: job };
        family._job.assign_process(family.engine.as_raw_handle() as isize)?;
        Ok(family)
    }
}

/// In a program's path `cmd` takes a slash for the start of an option.
#[cfg(windows)]
fn with_backslashes(command: &str) -> String {
    let (program, rest) = command.split_at(command.find([' ', '"']).unwrap_or(command.len()));
    program.replace('/', r"\") + rest
}

impl Drop for Family {
    fn drop(&mut self) {
        // Waiting for the warden closes its input first.
        #[cfg(unix)]
        drop(self.warden.wait());
        _ = self.engine.kill();
        _ = self.engine.wait();
    }
}
