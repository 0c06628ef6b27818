//! The `battlesim` command.

fn main() -> std::process::ExitCode {
    battlesim::Command::new().main()
}
