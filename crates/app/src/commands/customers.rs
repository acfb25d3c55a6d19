//! Customers. Events: `catalogue`, `books`.

use roshid_domain::CustomerId;
use roshid_spreadsheets::ImportOptions;
use roshid_till::customers::{self, CustomerFilter, CustomerForm, CustomerList, CustomerView, ReceivablesTotal};
use roshid_till::files::{Download, FileContents, SheetFormat};
use roshid_till::imports::{ImportCounts, ImportPreview};
use uuid::Uuid;

use super::macros::commands;

commands! {
    list_customers(text: String, filter: CustomerFilter, offset: u32, limit: u32) -> CustomerList = |till|
        customers::list_customers(till, &text, filter, offset, limit).await?;
    get_customer(id: CustomerId) -> CustomerView = |till| customers::get_customer(till, id).await?;
    get_receivables_total() -> ReceivablesTotal = |till| customers::get_receivables_total(till).await?;
    save_customer(uuid: Uuid, id: Option<CustomerId>, form: CustomerForm) -> CustomerView = |till|
        customers::save_customer(till, uuid, id, form).await?;
    preview_customer_import(file: FileContents, options: ImportOptions) -> ImportPreview = |till|
        customers::preview_customer_import(till, file.0, options).await?;
    import_customers(file: FileContents, options: ImportOptions) -> ImportCounts = |till|
        customers::import_customers(till, file.0, options).await?;
    export_customers(format: SheetFormat) -> Download = |till| customers::export_customers(till, format).await?;
    merge_customers(survivor: CustomerId, duplicate: CustomerId) -> () = |till|
        customers::merge_customers(till, survivor, duplicate).await?;
}
