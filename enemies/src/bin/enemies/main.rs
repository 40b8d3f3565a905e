//! Plays a scenario and prints its timeline, or times a horde.

mod args;
mod crowd;
#[cfg(feature = "devtools")]
mod debug;
mod help;
mod pace;
mod play;

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use braingraph::recording::Recorder;
use enemies::params::ParamsDir;

use crate::args::{Options, Request};

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match args::parse(lexopt::Parser::from_env()) {
        Ok(Request::Help) => help::write(&mut out).map(Ok),
        Ok(Request::Play(options)) => match open_files(&options) {
            Ok((params, recorder)) => play::play(&options, params, recorder, &mut out),
            Err(error) => {
                complain(format_args!("{error}"));
                return ExitCode::from(BAD_USAGE);
            }
        },
        Ok(Request::Crowd(options)) => crowd::measure(&options, &mut out).map(Ok),
        #[cfg(feature = "devtools")]
        Ok(Request::Debug(options)) => {
            let params = match options.params.as_deref().map(ParamsDir::open).transpose() {
                Ok(params) => params.unwrap_or_default(),
                Err(error) => {
                    complain(format_args!("{error}"));
                    return ExitCode::from(BAD_USAGE);
                }
            };
            let Err(error) = debug::run(options, params, &mut out);
            complain(format_args!("{error}"));
            return ExitCode::FAILURE;
        }
        #[cfg(feature = "devtools")]
        Ok(Request::Open(file, server)) => {
            Ok(debug::open(&file, &server, &mut out).map_err(Into::into))
        }
        Err(error) => {
            complain(format_args!("{error}\nFor the usage, try --help."));
            return ExitCode::from(BAD_USAGE);
        }
    };
    match written.and_then(|ending| out.flush().map(|()| ending)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(error) => complain(format_args!("cannot write the output: {error}")),
        Ok(Err(error)) => complain(format_args!("{error}")),
    }
    ExitCode::FAILURE
}

fn open_files(options: &Options) -> Result<(ParamsDir, Option<Recorder>), Box<dyn Error>> {
    let params = options.params.as_deref().map(ParamsDir::open).transpose()?;
    Ok((
        params.unwrap_or_default(),
        play::recorder(options.record.as_deref())?,
    ))
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
fn complain(message: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "error: {message}");
}
