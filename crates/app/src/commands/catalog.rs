//! Products, for managers. Event: `catalogue`.

use roshid_devices::Printer;
use roshid_documents::Language;
use roshid_domain::{Digest, ProductId};
use roshid_spreadsheets::ImportOptions;
use roshid_till::catalog::{
    self, LabelOrder, ProductFilter, ProductForm, ProductList, ProductView, Repricing, RepricingPreview,
};
use roshid_till::files::{Download, FileContents, SheetFormat};
use roshid_till::imports::{ImportCounts, ImportPreview};
use uuid::Uuid;

use super::macros::commands;

commands! {
    get_product(id: ProductId) -> ProductView = |till| catalog::get_product(till, id).await?;
    save_product(uuid: Uuid, id: Option<ProductId>, form: ProductForm) -> ProductView = |till|
        catalog::save_product(till, uuid, id, form).await?;
    preview_product_import(file: FileContents, options: ImportOptions) -> ImportPreview = |till|
        catalog::preview_product_import(till, file.0, options).await?;
    import_products(file: FileContents, options: ImportOptions) -> ImportCounts = |till|
        catalog::import_products(till, file.0, options).await?;
    export_products(format: SheetFormat) -> Download = |till| catalog::export_products(till, format).await?;
    list_products(filter: ProductFilter, offset: usize, limit: u32) -> ProductList = |till|
        catalog::list_products(till, &filter, offset, limit).await?;
    /// Exactly the products with this SKU or barcode.
    find_products_by_code(code: String) -> Vec<ProductView> = |till| catalog::find_products_by_code(till, &code).await?;
    list_categories() -> Vec<String> = |till| catalog::list_categories(till).await?;
    preview_repricing(repricing: Repricing) -> RepricingPreview = |till|
        catalog::preview_repricing(till, &repricing).await?;
    /// `preview_digest` is the preview's. Returns how many prices changed.
    reprice_products(repricing: Repricing, preview_digest: Digest) -> usize = |till|
        catalog::reprice_products(till, &repricing, preview_digest).await?;
    export_labels_pdf(orders: Vec<LabelOrder>, language: Language) -> Download = |till|
        catalog::export_labels_pdf(till, &orders, language).await?;
    print_labels(orders: Vec<LabelOrder>, language: Language, printer: Printer) -> () = |till|
        catalog::print_labels(till, &orders, language, printer).await?;
    merge_products(survivor: ProductId, duplicate: ProductId) -> () = |till|
        catalog::merge_products(till, survivor, duplicate).await?;
}
