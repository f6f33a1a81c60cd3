//! A program's input and output, in forms that never keep the search waiting.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Builder;

/// No number is longer than this.
pub(super) const LONGEST_LINE: usize = 512;

/// The lines of `output`, each with its line break, and a long one in pieces. A read has no
/// timeout, so a thread does the reading.
pub(super) fn lines(output: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, lines) = sync_channel(1);
    let mut output = BufReader::new(output);
    Builder::new().spawn(move || {
        let mut line = Vec::new();
        while output.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line).is_ok()
            && !line.is_empty()
            && sender.send(std::mem::take(&mut line)).is_ok()
        {}
    })?;
    Ok(lines)
}

/// `input`, on which a write fails with `WouldBlock` if the program is not reading.
pub(super) fn nonblocking(input: ChildStdin) -> io::Result<Box<dyn Write + Send>> {
    #[cfg(unix)]
    rustix::io::ioctl_fionbio(&input, true)?;
    #[cfg(not(unix))]
    let input = writer_thread::WriterThread::new(input)?;
    Ok(Box::new(input))
}

#[cfg(any(not(unix), test))]
mod writer_thread {
    use std::sync::mpsc::{SyncSender, TrySendError};

    use super::{Builder, Write, io, sync_channel};

    /// Where pipes always block, a thread does the writing.
    pub(super) struct WriterThread(SyncSender<Vec<u8>>);

    impl WriterThread {
        pub(super) fn new(mut input: impl Write + Send + 'static) -> io::Result<Self> {
            let (sender, chunks) = sync_channel::<Vec<u8>>(1);
            Builder::new()
                .spawn(move || chunks.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
            Ok(Self(sender))
        }
    }

    impl Write for WriterThread {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match self.0.try_send(bytes.to_vec()) {
                Ok(()) => Ok(bytes.len()),
                Err(TrySendError::Full(_)) => Err(io::ErrorKind::WouldBlock.into()),
                Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_writer_thread_refuses_what_is_not_read_and_delivers_the_rest() {
        let (reader, writer) = io::pipe().unwrap();
        let (mut writer_thread, chunk) = (WriterThread::new(writer).unwrap(), "x".repeat(4 << 20));
        let sent: usize = (0..3).map_while(|_| writer_thread.write(chunk.as_bytes()).ok()).sum();
        assert!(sent < 3 * chunk.len());
        drop(writer_thread);
        assert_eq!(io::read_to_string(reader).unwrap().len(), sent);
    }
}
