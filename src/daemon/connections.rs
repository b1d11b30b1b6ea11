//! Shares out file descriptors, so that clients can never leave the build without any.

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use std::io;
use std::sync::Arc;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const WANTED_DESCRIPTORS: u64 = 8192;
/// A connection may have a file open too, so this leaves half of all descriptors to the build.
const DESCRIPTORS_PER_CONNECTION: u64 = 4;

/// Raises the process's limit on open files as far as is useful, and says how many clients that allows.
pub fn most_connections() -> io::Result<usize> {
    let descriptors = rlimit::increase_nofile_limit(WANTED_DESCRIPTORS)?.min(WANTED_DESCRIPTORS);
    Ok((descriptors / DESCRIPTORS_PER_CONNECTION) as usize)
}

/// Accepts only so many clients at once. Further ones wait in the system's queue.
pub struct Limited {
    listener: TcpListener,
    seats: Arc<Semaphore>,
}

impl Limited {
    pub fn new(listener: TcpListener, most: usize) -> Self {
        Limited { listener, seats: Arc::new(Semaphore::new(most)) }
    }
}

/// It stands in for a client's address, because axum keeps that for just as long as the connection.
#[derive(Debug, Clone)]
pub struct Seat {
    _permit: Option<Arc<OwnedSemaphorePermit>>,
}

impl Listener for Limited {
    type Io = TcpStream;
    type Addr = Seat;

    async fn accept(&mut self) -> (TcpStream, Seat) {
        let permit = self.seats.clone().acquire_owned().await.ok().map(Arc::new);
        let (stream, _) = Listener::accept(&mut self.listener).await;
        drop(stream.set_nodelay(true));
        (stream, Seat { _permit: permit })
    }

    fn local_addr(&self) -> io::Result<Seat> {
        Ok(Seat { _permit: None })
    }
}

impl Connected<IncomingStream<'_, Limited>> for Seat {
    fn connect_info(stream: IncomingStream<'_, Limited>) -> Seat {
        stream.remote_addr().clone()
    }
}
