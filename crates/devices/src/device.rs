//! A printer on a USB, serial or parallel port.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use crate::stall::{STALL_TIMEOUT, build_stall_error};

/// The size of each write: under five seconds of data even at 9,600 baud.
const CHUNK_BYTES: usize = 4096;

/// Device writes have no timeout, so they run on a thread, which stops at the next chunk after the caller has timed
/// out.
pub(crate) fn submit_job(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !is_device(path)? {
        return Err(io::Error::other("the path is not a printer device"));
    }
    let (path, bytes) = (path.to_owned(), bytes.to_vec());
    let (progress_sender, progress_receiver) = mpsc::channel();
    let writer_thread = thread::Builder::new().name("printer".into()).spawn(move || {
        let mut device = open_device(&path)?;
        for chunk in bytes.chunks(CHUNK_BYTES) {
            progress_sender.send(()).map_err(|_| build_stall_error())?;
            device.write_all(chunk)?;
        }
        Ok(())
    })?;
    loop {
        match progress_receiver.recv_timeout(STALL_TIMEOUT) {
            Ok(()) => {}
            Err(mpsc::RecvTimeoutError::Timeout) => return Err(build_stall_error()),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return writer_thread.join().unwrap_or_else(|_| Err(build_stall_error()));
            }
        }
    }
}

/// Regular files and block devices are rejected, so that a wrong path cannot overwrite data.
#[cfg(unix)]
fn is_device(path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::FileTypeExt;
    Ok(path.metadata()?.file_type().is_char_device())
}

/// Windows reserves these names for serial and parallel ports.
#[cfg(windows)]
fn is_device(path: &Path) -> io::Result<bool> {
    let name = path.to_string_lossy().to_ascii_uppercase();
    let (name, max_number) = name.strip_prefix(r"\\.\").map_or((&*name, 9), |port| (port, u8::MAX));
    Ok((1..=max_number).any(|number| name == format!("COM{number}") || name == format!("LPT{number}")))
}

#[cfg(unix)]
fn open_device(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags};
    use rustix::termios::{self, OptionalActions, OutputModes};
    let device = File::from(rustix::fs::open(path, OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?);
    // A serial port is a terminal, whose output processing would insert a carriage return before every 0x0a byte.
    if termios::isatty(&device) {
        let mut modes = termios::tcgetattr(&device)?;
        modes.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&device, OptionalActions::Now, &modes)?;
    }
    Ok(device)
}

#[cfg(windows)]
fn open_device(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}
