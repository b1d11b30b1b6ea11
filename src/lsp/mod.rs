//! The language server. One thread answers the editor from the open files, and another keeps the index of the mod.

mod capabilities;
mod documents;
mod features;
mod indexer;
mod requests;
mod session;
mod settings;
mod snapshot;
mod text;
mod uri;
mod workspace;

#[cfg(fuzzing)]
pub use text::EditorText;

use capabilities::Client;
use lsp_server::{Connection, Message};
use requests::Pending;
use session::{Event, Session};
use std::error::Error;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

/// Runs until the editor leaves, and returns whether it asked to shut down first.
pub fn serve(config: Option<PathBuf>) -> Result<bool, Box<dyn Error>> {
    let (connection, io_threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start()?;
    connection.initialize_finish(id, capabilities::of_server())?;
    let Connection { sender, receiver } = connection;
    let ((events, inbox), pending) = (mpsc::channel(), Arc::new(Pending::default()));
    let send = Box::new(move |message| drop(sender.send(message)));
    let session = Session::new(Client::new(&parameters), config, send, events.clone(), pending.clone());
    // A cancellation has to be seen while its request is still being answered.
    std::thread::spawn(move || {
        for message in receiver {
            pending.note(&message);
            let is_last = matches!(&message, Message::Notification(note) if note.method == "exit");
            if is_last || events.send(Event::Message(message)).is_err() {
                break;
            }
        }
        drop(events.send(Event::Exit));
    });
    let was_shut_down = session.run(inbox);
    io_threads.join()?;
    Ok(was_shut_down)
}
