//! Receiving the events that tell the screens what has changed.

use roshid_till::Event;
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::{RecvError, TryRecvError};

/// A receiver that has lagged may have missed `expected`, so that ends the wait too.
pub(crate) async fn wait_for_event(receiver: &mut Receiver<Event>, expected: Event) {
    loop {
        match receiver.recv().await {
            Ok(event) if event != expected => {}
            Err(RecvError::Closed) => std::future::pending().await,
            Ok(_) | Err(RecvError::Lagged(_)) => return,
        }
    }
}

/// The events since the last call, each once, or `None` when there will be no more.
pub async fn receive_events(receiver: &mut Receiver<Event>) -> Option<Vec<Event>> {
    let mut events = match receiver.recv().await {
        Ok(event) => vec![event],
        Err(RecvError::Lagged(_)) => Event::ALL.into(),
        Err(RecvError::Closed) => return None,
    };
    loop {
        match receiver.try_recv() {
            Ok(event) if events.contains(&event) => {}
            Ok(event) => events.push(event),
            Err(TryRecvError::Lagged(_)) => events = Event::ALL.into(),
            Err(TryRecvError::Empty | TryRecvError::Closed) => return Some(events),
        }
    }
}
