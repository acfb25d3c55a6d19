//! Printing. The screen passes the printer in, so that one can be tried before it is saved.

use roshid_devices::Printer;
use roshid_documents::{Document, Language, Paper};
use roshid_domain::Error;
use roshid_till::documents::{self, Printable};
use roshid_till::files::Download;
use uuid::Uuid;

use super::macros::commands;

commands! {
    get_document(printable: Printable, language: Language) -> Document = |till|
        documents::get_document(till, printable, language).await?;
    print_document(printable: Printable, language: Language, printer: Printer) -> () = |till|
        documents::print_document(till, printable, language, printer).await?;
    export_pdf(printable: Printable, language: Language, paper: Paper) -> Download = |till|
        documents::export_pdf(till, printable, language, paper).await?;
    export_tax_invoice(uuid: Uuid, language: Language) -> Download = |till|
        documents::export_tax_invoice(till, uuid, language).await?;
    open_drawer(printer: Printer) -> () = |till| documents::open_drawer(till, printer).await?;
    list_print_queues() -> Vec<String> = |_nothing|
        tokio::task::spawn_blocking(roshid_devices::list_print_queues).await.map_err(|error| Error::from(std::io::Error::from(error)))?;
}
