fn main() -> std::process::ExitCode {
    snagless::cli::main(snagless::app::run)
}
