//! The command line, with one file for each command.

mod check;
mod edit;
mod play;
mod replay;
mod runs;
mod sim;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

use crate::round::Trace;
use crate::screen::{Shell, Title};
use crate::storage::Folders;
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

Exit status: 0 for success, 1 for a bad file or a failed check, 2 for bad usage.";

#[derive(Subcommand)]
enum CliCommand {
    Play(play::Play),
    Edit(edit::Edit),
    Check(check::Check),
    Sim(sim::Sim),
    Replay(replay::Replay),
    /// Print a script that completes rolly's commands in a shell
    #[command(
        after_help = "Example:\n  rolly completions bash > ~/.local/share/bash-completion/completions/rolly"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let result = Folders::find().and_then(|folders| match command {
        None => crate::app::run(Shell::open(folders), vec![Box::new(Title::default())]),
        Some(CliCommand::Play(play)) => play.run(folders),
        Some(CliCommand::Edit(edit)) => edit.run(folders),
        Some(CliCommand::Check(check)) => check.run(&folders),
        Some(CliCommand::Replay(replay)) => replay.run(folders),
        Some(CliCommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rolly", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(CliCommand::Sim(sim)) => sim.run(&folders),
    });
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    // Whoever closed the pipe has read all that they wanted.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let report = error
        .downcast_ref::<Problems>()
        .map_or_else(|| format!("error: {error:#}"), Problems::to_string);
    _ = writeln!(io::stderr(), "{report}");
    ExitCode::FAILURE
}

/// Ends as for any other bad usage, when an argument names something that the resources lack.
fn misuse(problem: &Problem) -> ! {
    let message = format!(
        "{}; {}",
        problem.cause,
        problem.fix.as_deref().unwrap_or_default()
    );
    Cli::command()
        .error(clap::error::ErrorKind::InvalidValue, message)
        .exit()
}

/// Refuses to write `output` over one of the command's own inputs.
fn spare<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> anyhow::Result<()> {
    let same = |input: &Path| {
        input
            .canonicalize()
            .is_ok_and(|input| output.canonicalize().is_ok_and(|it| it == input))
    };
    anyhow::ensure!(
        !inputs.into_iter().any(same),
        "{} is an input, and would be overwritten",
        output.display()
    );
    Ok(())
}

fn open_trace<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<Trace> {
    spare(path, inputs)?;
    Ok(Trace::new(File::create(path).with_context(|| {
        format!("cannot write the trace to {}", path.display())
    })?))
}
