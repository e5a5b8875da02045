//! The command line, with one file for each command.
//!
//! The doc comments on the argument structs and their fields are the text of `--help`.

mod check;
mod edit;
mod headless;
mod output;
mod play;
mod proof;
mod replay;
mod runs;
mod sim;
mod sound;
mod summary;
mod trace_file;

use std::env;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::screen::{Shell, Title};
use crate::storage::Folders;
use crate::terminal::{self, plain_line};
use crate::text::{Problem, Problems};

/// Roll a ball, paint every tile, and lie to enemies that read your thumb.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

const EXAMPLES: &str = "\
Examples:
  rolly play first-coat --overlay   Play a built-in level with the prediction overlay on
  rolly play mine.toml              Play a file, which reloads whenever it is saved
  rolly edit mine.toml              Draw a level, new or old
  rolly check levels/               Check every level in a folder
  rolly sim mine.toml --runs 100    See how hard a level is
  rolly replay best.rolly           Watch a replay

Exit status: 0 for success, 1 for a bad file or a failed check, 2 for bad usage.
Set ROLLY_HOME to keep all of the game's folders under one.";

const COMPLETIONS_EXAMPLE: &str = "\
Example:
  rolly completions bash > ~/.local/share/bash-completion/completions/rolly";

#[derive(Subcommand)]
enum CliCommand {
    Play(play::PlayArgs),
    Edit(edit::EditArgs),
    Check(check::CheckArgs),
    Sim(sim::SimArgs),
    Replay(replay::ReplayArgs),
    /// Print a script that completes rolly's commands in a shell
    #[command(after_help = COMPLETIONS_EXAMPLE)]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command on the command line, prints any error, and returns the exit status.
pub fn main() -> ExitCode {
    match run(parse_arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(&error);
            ExitCode::FAILURE
        }
    }
}

/// Parses the command line, or else prints the help or a usage error and exits.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // A usage error quotes the argument at fault, so get it again from ones safe to print.
        let plain_arguments = env::args_os().map(|argument| plain_line(argument.display()));
        let plain_error = Cli::try_parse_from(plain_arguments).err();
        plain_error.unwrap_or(error).exit()
    })
}

/// Runs the subcommand, or opens the game at its title screen if there is none.
fn run(cli: Cli) -> anyhow::Result<()> {
    let folders = Folders::find()?;
    let Some(command) = cli.command else {
        return crate::app::run(Shell::open(folders), vec![Box::new(Title::default())]);
    };
    match command {
        CliCommand::Play(args) => args.run(folders),
        CliCommand::Edit(args) => args.run(folders),
        CliCommand::Check(args) => args.run(&folders),
        CliCommand::Sim(args) => args.run(&folders),
        CliCommand::Replay(args) => args.run(folders),
        CliCommand::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // Generate into a buffer first, because `generate` panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "rolly", &mut script);
    terminal::print_exactly(&String::from_utf8(script)?)?;
    Ok(())
}

fn print_error(error: &anyhow::Error) {
    match error.downcast_ref::<Problems>() {
        // Problems in a file are formatted with their own "error:" headings.
        Some(problems) => terminal::print_error(problems),
        None => terminal::print_error(plain_line(format!("error: {error:#}"))),
    }
}

/// Prints `problem` as a usage error in clap's style, and exits with status 2. This is for
/// arguments, such as a skill's name, that can be checked only once the game's data is loaded.
fn exit_with_usage_error(problem: &Problem) -> ! {
    let fix = problem.fix.as_deref().unwrap_or_default();
    let message = plain_line(format!("{}; {fix}", problem.cause));
    Cli::command()
        .error(clap::error::ErrorKind::InvalidValue, message)
        .exit()
}
