//! A child process and all that it starts, none of which may outlive us.

use std::io;
use std::process::{Child, Command};

pub(super) struct Family {
    pub child: Child,
    /// Kills the family if we end with no chance to, as by SIGKILL.
    watchdog: Option<Child>,
    is_killed: bool,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Family> {
        // In a group of its own, whatever it starts can be killed with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        let watchdog = watch(&child);
        Ok(Family { child, watchdog, is_killed: false })
    }

    pub fn has_child_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn kill(&mut self) {
        // Afterwards the group's number may be somebody else's.
        if self.is_killed {
            return;
        }
        self.is_killed = true;
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        for process in std::iter::once(&mut self.child).chain(&mut self.watchdog) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Starts a shell in the group of `leader`, which kills that group when its input ends. Only we
/// hold the other end of that pipe, and the system closes it however we end.
#[cfg(unix)]
fn watch(leader: &Child) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT QUIT TERM; read -r line; kill -s KILL 0"]);
    shell.env_clear();
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.process_group(i32::try_from(leader.id()).ok()?);
    // A system with no shell can still play.
    shell.spawn().ok()
}

#[cfg(not(unix))]
fn watch(_: &Child) -> Option<Child> {
    None
}
