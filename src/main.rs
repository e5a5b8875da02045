fn main() -> std::process::ExitCode {
    rolly::cli::main()
}
