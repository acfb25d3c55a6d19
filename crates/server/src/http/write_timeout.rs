//! Closes a connection whose client has stopped reading, so that its response is freed.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep};

/// Linux buffers megabytes for a socket, and calls it writable only when a third of that has gone. A slow client would
/// look stalled for minutes. With this limit on unsent bytes, the socket is writable as soon as the client reads some.
#[cfg(target_os = "linux")]
const MAX_UNSENT_BYTES: u32 = 16 << 10;
/// The slowest client that is served reads this much in one timeout: 5 KB a second, by default.
const MIN_BYTES_PER_TIMEOUT: u32 = 150_000;
/// A client's kernel reopens its window only once much of its buffer is read, so a steady reader can look stalled. It
/// is given the time to read what it has buffered, up to this many timeouts.
const MAX_TIMEOUT_MULTIPLE: u32 = 4;

pub struct WriteTimeoutStream {
    stream: TcpStream,
    timeout: Duration,
    /// When the slowest client would have read everything that was written.
    drained_at: Instant,
    /// Runs while a write is pending.
    timer: Option<Pin<Box<Sleep>>>,
}

impl WriteTimeoutStream {
    pub fn new(stream: TcpStream, timeout: Duration) -> Self {
        // It fails only on a dead socket.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(MAX_UNSENT_BYTES);
        Self { stream, timeout, drained_at: Instant::now(), timer: None }
    }

    fn apply_timeout(&mut self, context: &mut Context<'_>, write: Poll<io::Result<usize>>) -> Poll<io::Result<usize>> {
        let now = Instant::now();
        if let Poll::Ready(result) = &write {
            let byte_count = result.as_ref().map_or(0, |count| u32::try_from(*count).unwrap_or(u32::MAX));
            let read_time = self.timeout.saturating_mul(byte_count) / MIN_BYTES_PER_TIMEOUT;
            let backlog = self.drained_at.saturating_duration_since(now).saturating_add(read_time);
            self.drained_at = now + backlog.min(self.timeout.saturating_mul(MAX_TIMEOUT_MULTIPLE));
            self.timer = None;
            return write;
        }
        let delay = self.timeout.max(self.drained_at.saturating_duration_since(now));
        ready!(self.timer.get_or_insert_with(|| Box::pin(tokio::time::sleep(delay))).as_mut().poll(context));
        // Closing then sends a reset, which frees the kernel's buffers too.
        self.stream.set_zero_linger()?;
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for WriteTimeoutStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for WriteTimeoutStream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let write = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.apply_timeout(context, write)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let write = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        self.apply_timeout(context, write)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
