//! A child process and all that it starts, none of which may outlive us.
//!
//! On Unix the tree is a process group, and on Windows a job object.

use super::limits;
use std::io;
use std::process::{Child, Command, ExitStatus};

/// Why a program did not start.
#[derive(Debug)]
pub(super) enum SpawnError {
    /// It is missing, or cannot be run.
    Program(io::Error),
    /// We lack something, such as open files or threads. The program is not to blame.
    System(io::Error),
}

pub(super) struct ProcessTree {
    pub child: Child,
    /// Kills the whole tree when it is dropped, or when we end in any way.
    guard: Option<Guard>,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> Result<ProcessTree, SpawnError> {
        limits::raise_open_file_limit();
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn().map_err(|cause| {
            if limits::is_shortage(&cause) {
                SpawnError::System(cause)
            } else {
                SpawnError::Program(cause)
            }
        })?;
        let mut tree = ProcessTree { child, guard: None };
        tree.guard = Some(Guard::new(&tree.child).map_err(SpawnError::System)?);
        Ok(tree)
    }

    /// How the child itself ended, once it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub fn has_child_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn kill(&mut self) {
        self.guard = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
struct Guard {
    group: rustix::process::Pid,
    /// A shell in the group, which kills the group when its input ends. Only we hold the other end
    /// of that pipe, and the system closes it however we end, even by SIGKILL.
    watchdog: Option<Child>,
}

#[cfg(unix)]
impl Guard {
    fn new(leader: &Child) -> io::Result<Guard> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut guard = Guard { group: rustix::process::Pid::from_child(leader), watchdog: None };
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT QUIT TERM; read -r line; kill -s KILL 0"]);
        shell.env_clear();
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        shell.process_group(guard.group.as_raw_nonzero().get());
        match shell.spawn() {
            Ok(watchdog) => guard.watchdog = Some(watchdog),
            Err(cause) if limits::is_shortage(&cause) => return Err(cause),
            // The group has ended already, or the system has no shell. It can still play.
            Err(_) => {}
        }
        Ok(guard)
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        let _ = rustix::process::kill_process_group(self.group, rustix::process::Signal::KILL);
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.kill();
            let _ = watchdog.wait();
        }
    }
}

#[cfg(not(unix))]
struct Guard {
    /// Windows ends the job's processes when this handle is closed, as it is when we end.
    #[cfg(windows)]
    _job: win32job::Job,
}

#[cfg(not(unix))]
impl Guard {
    #[cfg(windows)]
    fn new(child: &Child) -> io::Result<Guard> {
        use std::os::windows::io::AsRawHandle;

        let mut job_limits = win32job::ExtendedLimitInfo::new();
        job_limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&job_limits).map_err(io::Error::other)?;
        // This fails for a child that has exited already, which then shows as its crash.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Guard { _job: job })
    }

    /// WebAssembly starts no processes.
    #[cfg(not(windows))]
    fn new(_: &Child) -> io::Result<Guard> {
        Ok(Guard {})
    }
}
