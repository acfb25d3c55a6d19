//! A receipt printer's settings, and printing documents with them.

use roshid_documents::{DRAWER_KICK, Document, Paper, render_escpos};
use roshid_domain::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::connection::{Connection, send_job};

/// An ESC/POS receipt printer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Printer {
    pub connection: Connection,
    pub paper: Paper,
    /// Whether to cut the paper after each document.
    pub cut: bool,
}

impl Printer {
    /// Sends `documents` as one job. It blocks.
    pub fn print_documents(&self, documents: &[Document]) -> Result<()> {
        let mut job = Vec::new();
        for document in documents {
            job.extend(render_escpos(document, self.paper, self.cut)?);
        }
        send_job(&self.connection, &job)
    }

    /// Opens the cash drawer that is plugged into this printer. It blocks.
    pub fn open_drawer(&self) -> Result<()> {
        send_job(&self.connection, DRAWER_KICK)
    }
}
