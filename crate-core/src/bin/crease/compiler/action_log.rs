//! What `--log-actions-to` names. It is no regular file, so that Crease can stop the compiler when it has read enough.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use nix::sys::stat::Mode;
use nix::sys::termios::{self, SetArg};
use nix::{pty, unistd};

pub struct LogChannel {
    pub path: PathBuf,
    pub reader: File,
    /// Keeps the reader from seeing the end before the compiler has opened the path.
    pub writer: File,
}

impl LogChannel {
    pub fn pipe(folder: &Path) -> io::Result<LogChannel> {
        let path = folder.join("actions");
        unistd::mkfifo(&path, Mode::S_IRWXU)?;
        // Opening it for writing alone would wait for a reader.
        let writer = File::options().read(true).write(true).open(&path)?;
        Ok(LogChannel { reader: File::open(&path)?, writer, path })
    }

    /// LLVM buffers every stream but a terminal, and loses the buffer when it dies.
    pub fn terminal() -> io::Result<LogChannel> {
        let ends = pty::openpty(None, None)?;
        let mut settings = termios::tcgetattr(&ends.slave)?;
        termios::cfmakeraw(&mut settings);
        termios::tcsetattr(&ends.slave, SetArg::TCSANOW, &settings)?;
        // Unlike the originals, the clones are not inherited by the compiler.
        let reader = ends.master.try_clone()?.into();
        let writer = ends.slave.try_clone()?.into();
        Ok(LogChannel { path: unistd::ttyname(&ends.slave)?, reader, writer })
    }
}
