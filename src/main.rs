//! The `battlesim` command.

fn main() -> std::process::ExitCode {
    battlesim::cli::main()
}
