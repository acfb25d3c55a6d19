//! The access level that each command requires, and that no command discloses managers' data to a cashier.

use std::collections::BTreeSet;

use roshid_app::{App, Download, setup};
use roshid_domain::ErrorCode::*;
use roshid_domain::records::Party;
use roshid_domain::{ErrorCode, StaffId};
use roshid_server::PolicyChange;
use roshid_store::maintenance;
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_tests::{OWNER, PASSWORD, TestServer, TestTill, TillTestExt};
use roshid_till::files::FileContents;
use roshid_till::{accounts, auth, inventory, settings, shifts, suppliers};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::AccessLevel::*;
use crate::app::{self, run_json_command};
use crate::forms::{build_movement, build_payment, build_return_form, build_staff_form, form};
use crate::shop::create_staff;
use crate::till_actions::TillActions;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum AccessLevel {
    Anyone,
    Cashier,
    Approved,
    Manager,
    Owner,
}

/// A product's cost, and the amount paid to a supplier. No other amount in the shop resembles it.
const COST: &str = "7777.77";
/// It needs no authorization, and running it would call this computer's print service.
const EXCLUDED_COMMAND: &str = "list_print_queues";

/// The access level that a command requires, its name, its arguments, and the error that an authorized user gets if it
/// cannot succeed here.
type CommandCase = (AccessLevel, &'static str, Value, Option<ErrorCode>);

/// Creates a shop with a failed sale, and with costs and hashes in its queue. Returns its staff, and every command in
/// an order that can run.
async fn prepare_cases(app: &App, server: &TestServer, output_directory: &TempDir) -> ([StaffId; 3], Vec<CommandCase>) {
    setup::sign_in(app, &server.get_url(), OWNER, PASSWORD).await.unwrap();
    let till = app.get_till().await.unwrap();
    server.change_policy(PolicyChange { refuse_oversell: Some(true), ..Default::default() }).await;
    runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    till.create_product("SCARCE", "5", "0").await;
    let failed = till.create_sale("SCARCE", 1).await.uuid;
    let retried = till.create_sale("SCARCE", 1).await.uuid;
    runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    let staff @ [owner, manager, cashier] = create_staff(&till).await;
    auth::set_recovery_code(&till, "1234").await.unwrap();
    let tea = till.add_product("TEA", "10", json!({ "cost": COST })).await;
    let duplicate = till.create_product("TWIN", "10", "").await;
    let customer_id = till.add_customer("Karim", json!({})).await;
    let supplier = Party::Supplier(
        suppliers::save_supplier(&till, till.generate_uuid(), None, form!({ "name": "Mill" })).await.unwrap(),
    );
    inventory::record_movement(&till, till.generate_uuid(), &form!(build_movement("received", tea, "1", COST)))
        .await
        .unwrap();
    let mut supplier_payment = build_payment(supplier, "repayment", COST);
    supplier_payment["outside_drawer"] = json!(true);
    let supplier_payment_uuid =
        accounts::record_payment(&till, till.generate_uuid(), &form!(supplier_payment)).await.unwrap().uuid;
    let sale = till.create_sale("TEA", 5).await.uuid;
    let cart = till.enter_item("TEA").await.uuid;
    let shift = shifts::get_open_shift(&till).await.unwrap().unwrap().uuid;

    let second_till = settings::get_overview(&*TestTill::join(&server.get_url()).await).await.unwrap().till;

    let uuid = || till.generate_uuid();
    let receipt = json!({ "type": "record", "uuid": sale });
    let customer = Party::Customer(customer_id);
    let printer = json!({ "connection": { "type": "device", "path": output_directory.path().join("absent") }, "paper": "mm58", "cut": true });
    let account = json!({ "address": "not an address", "login": OWNER, "password": PASSWORD });
    let sheet = json!({ "file": FileContents("name,price\nSalt,3\n".into()), "options": roshid_spreadsheets::ImportOptions::default() });
    let repricing = json!({ "filter": {}, "change": "5%", "from_cost": false, "round_to": "" });
    let labels = json!([{ "product": tea, "copies": 1 }]);
    let delivery = build_movement("received", tea, "1", "");
    let cash = json!([{ "method": "cash" }]);
    let count = json!({ "denominations": [], "loose": "5" });
    let build_cash_form =
        |into_drawer| json!({ "into_drawer": into_drawer, "amount": "1", "reason": "other", "note": "" });
    let dismiss = json!({ "type": "dismiss", "money_kept": false });
    let correction = json!({ "sale": sale, "from": "cash", "to": "card", "amount": "1", "reference": "" });
    let now =
        chrono::Utc::now().with_timezone(&settings::get_overview(&till).await.unwrap().settings.timezone).naive_local();
    macro_rules! rows {
        ($($level:ident $name:ident $args:tt $($error:ident)?;)*) => {
            vec![$(($level, stringify!($name), json!($args), None$(.or(Some($error)))?)),*]
        };
    }
    let rows = rows! {
        Anyone get_session {};
        Anyone list_countries {};
        Anyone start_shop { "name": "Second", "country": "BD", "owner": "Me", "pin": "4444" } Invalid;
        Approved sign_in account BadAddress;
        Anyone discover_main_computers {};
        Approved pair_till { "address": "not an address", "code": "0000 0000 0000" } BadAddress;
        Anyone set_server_address { "address": "not an address" } BadAddress;
        Anyone authorize_till { "recovery_code": "0000" } NotFound;
        Anyone take_over { "recovery_code": "0000" } WrongRecoveryCode;
        Owner move_shop account BadAddress;
        Owner set_sharing { "on": false };
        Owner create_invitation { "owner": true } NotMainComputer;
        Owner revoke_till { "id": second_till };
        Anyone start_demo { "language": "en" } Invalid;
        Anyone leave_demo {} Invalid;
        Anyone get_practice {} Invalid;
        Anyone set_practice { "practice": { "link_cut": false, "frozen": false, "refuse_oversell": false } } Invalid;
        Anyone create_practice_sale { "oversell": false } Invalid;
        Anyone get_sync_state {};
        Anyone request_sync {};
        Anyone refresh_tills {};
        Anyone get_queue_summary {};
        Cashier list_queue_items { "list": "waiting", "limit": 100 };
        Cashier get_queue_document { "uuid": sale, "language": "en" };
        Manager get_queue_document { "uuid": supplier_payment_uuid, "language": "en" };
        Manager export_queue {};
        Cashier retry_record { "uuid": retried };
        Cashier preview_resolution { "uuid": failed, "action": dismiss };
        Approved resolve_record { "uuid": failed, "action": dismiss, "reason": "a test" };
        Anyone unlock_till { "staff": owner, "pin": "0000" } WrongPin;
        Anyone approve_action { "staff": manager, "pin": "0000" } WrongPin;
        Anyone reset_owner_pin { "staff": owner, "recovery_code": "0000", "pin": "4444" } WrongRecoveryCode;
        Owner propose_recovery_code {};
        Anyone confirm_recovery_code { "code": "0000" } WrongRecoveryCode;
        Approved set_time { "date": now.date(), "time": now.time() };
        Cashier save_device_settings { "settings": { "printer": null, "automatic": true, "drawer": false } };
        Owner save_staff { "uuid": uuid(), "id": cashier, "form": build_staff_form("Promoted", "owner", "") };
        Owner preview_receipt { "form": {}, "language": "en" };
        Owner save_settings { "form": { "cashier_discount": "100" } };
        Cashier search_entry { "text": "tea" };
        Cashier list_product_tiles {};
        Cashier get_product { "id": tea };
        Cashier find_products_by_code { "code": "TEA" };
        Cashier list_categories {};
        Cashier get_cart {};
        Cashier submit_item_entry { "text": "TEA", "scanned": true };
        Cashier add_product { "id": tea, "quantity_input": {} };
        Cashier add_unknown_product { "uuid": uuid(), "code": "5550001", "name": "Gum", "quantity_input": { "price": "2" } };
        Cashier link_code { "code": "5550002", "id": tea, "quantity_input": {} };
        Cashier change_line { "cart": cart, "index": 1, "change": { "type": "remove" } };
        Approved change_line { "cart": cart, "index": 0, "change": { "type": "price", "value": "8" } };
        Cashier change_cart { "change": { "type": "customer", "value": customer_id } };
        Approved change_cart { "change": { "type": "discount", "value": "50%" } };
        Approved change_cart { "change": { "type": "exchange", "value": build_return_form(sale, 0, "1") } };
        Cashier list_parked_carts {};
        Cashier quote_checkout { "tenders": cash };
        Cashier pay_cart { "cart": cart, "tenders": cash };
        Cashier list_receipts { "filter": {}, "offset": 0, "limit": 100 };
        Cashier get_returnable_sale { "uuid": sale };
        Cashier quote_refund { "form": build_return_form(sale, 0, "1") };
        Approved record_refund { "uuid": uuid(), "form": build_return_form(sale, 0, "1") };
        Approved correct_tender { "uuid": uuid(), "form": correction };
        Cashier list_customers { "text": "", "filter": "all", "offset": 0, "limit": 100 };
        Cashier get_customer { "id": customer_id };
        Cashier get_receivables_total {};
        Cashier save_customer { "uuid": uuid(), "form": { "name": "Salma" } };
        Approved save_customer { "uuid": uuid(), "id": customer_id, "form": { "archived": true } };
        Cashier quote_payment { "form": build_payment(customer, "repayment", "1") };
        Manager quote_payment { "form": supplier_payment };
        Approved record_payment { "uuid": uuid(), "form": build_payment(customer, "opening_balance", "50") };
        Approved record_payment { "uuid": uuid(), "form": build_payment(customer, "pay_back", "1") };
        Cashier record_payment { "uuid": uuid(), "form": build_payment(customer, "repayment", "1") };
        Manager record_payment { "uuid": uuid(), "form": supplier_payment };
        Manager record_payment { "uuid": supplier_payment_uuid, "form": supplier_payment };
        Cashier get_statement { "party": customer, "limit": 100 };
        Manager get_statement { "party": supplier, "limit": 100 };
        Cashier get_open_shift {};
        Cashier move_cash { "uuid": uuid(), "form": build_cash_form(true) };
        Approved move_cash { "uuid": uuid(), "form": build_cash_form(false) };
        Cashier sum_cash_count { "count": count };
        Approved get_shift_report { "uuid": shift };
        Approved get_document { "printable": { "type": "shift", "uuid": shift }, "language": "en" };
        Cashier close_shift { "uuid": uuid(), "count": count, "note": "" };
        Cashier get_shift_report { "uuid": shift };
        Cashier open_shift { "uuid": uuid(), "float": "5" };
        Manager list_shifts { "offset": 0, "limit": 100 };
        Cashier get_document { "printable": receipt, "language": "en" };
        Manager get_document { "printable": { "type": "record", "uuid": supplier_payment_uuid }, "language": "en" };
        Manager get_document { "printable": { "type": "statement", "party": supplier, "entries": 9 }, "language": "en" };
        Cashier print_document { "printable": receipt, "language": "en", "printer": printer } Printer;
        Cashier export_pdf { "printable": receipt, "language": "en", "paper": "mm58" };
        Cashier export_tax_invoice { "uuid": sale, "language": "en" };
        Cashier open_drawer { "printer": printer } Printer;
        Manager save_product { "uuid": uuid(), "id": tea, "form": { "price": "1" } };
        Manager preview_product_import sheet;
        Manager import_products sheet;
        Manager preview_customer_import sheet;
        Manager import_customers sheet;
        Manager export_products { "format": "csv" };
        Manager export_customers { "format": "csv" };
        Manager list_products { "filter": {}, "offset": 0, "limit": 100 };
        Manager preview_repricing { "repricing": repricing };
        Manager reprice_products { "repricing": repricing, "preview_digest": "0".repeat(64) } PricesChanged;
        Manager export_labels_pdf { "orders": labels, "language": "en" };
        Manager print_labels { "orders": labels, "language": "en", "printer": printer } Printer;
        Manager list_suppliers {};
        Manager save_supplier { "uuid": uuid(), "form": { "name": "Dairy" } };
        Manager quote_movement { "form": delivery };
        Manager record_movement { "uuid": uuid(), "form": delivery };
        Manager get_count_sheet {};
        Manager change_count { "change": { "type": "scan", "code": "TEA" } };
        Manager finish_count { "uuid": uuid() };
        Manager list_stock_history { "id": tea, "offset": 0, "limit": 100 };
        Manager list_expiring_batches { "days": 30 };
        Manager get_summary { "period": {} };
        Manager get_report { "kind": "product", "period": {}, "language": "en", "limit": 100 };
        Manager export_report { "kind": "product", "period": {}, "language": "en", "format": "csv" };
        Manager list_data_issues {};
        Manager acknowledge_issue { "key": "1 2" };
        Manager merge_products { "survivor": tea, "duplicate": duplicate };
        Manager merge_customers { "survivor": customer_id, "duplicate": customer_id };
        Manager get_backup_status {};
        Manager create_backup {};
        Owner set_second_place { "directory": output_directory.path(), "is_synced": false };
        Manager verify_data {};
        Owner acknowledge_damage {};
        Anyone dismiss_recovery_report {};
        Owner preview_restore { "file": output_directory.path().join("absent") } BadBackup;
        Owner restore_backup { "file": output_directory.path().join("absent") } BadBackup;
        Owner export_everything { "directory": output_directory.path() };
        Anyone export_support_bundle {};
        Approved sign_out {};
        Anyone lock_till {};
        Anyone reopen_data {};
    };
    (staff, rows)
}

/// A response as text, with any file in it decoded.
fn decode_response(response: &Value) -> String {
    match serde_json::from_value::<Download>(response.clone()) {
        Ok(file) if file.name.ends_with(".zip") => format!("{:?}", app::unzip(&file.contents.0)),
        Ok(file) => String::from_utf8_lossy(&file.contents.0).into(),
        Err(_) => response.to_string(),
    }
}

async fn run_every_command_as(level: AccessLevel) -> Vec<CommandCase> {
    let server = TestServer::start().await;
    let directory = TempDir::new().unwrap();
    let output_directory = TempDir::new().unwrap();
    let app = app::open_test_app(directory.path()).await;
    let ([_, manager, cashier], rows) = prepare_cases(&app, &server, &output_directory).await;
    let till = app.get_till().await.unwrap();
    let mut secrets = vec!["$argon2".to_owned(), till.sync_client().get_endpoint().await.unwrap().token.unwrap()];
    if level < Manager {
        secrets.extend([":777777", COST, "7,777.77"].map(String::from));
    }
    match level {
        Anyone => auth::lock(&till),
        Cashier | Approved => auth::unlock(&till, Some(cashier), "3333").await.unwrap(),
        Manager => auth::unlock(&till, Some(manager), "2222").await.unwrap(),
        Owner => {}
    }
    let mut failures = Vec::new();
    let mut has_unused_approval = false;
    for (required_level, name, args, error) in &rows {
        if level == Approved && *required_level >= Approved && !has_unused_approval {
            auth::approve(&till, manager, "2222").await.unwrap();
        }
        has_unused_approval = *required_level > Approved;
        let projections = maintenance::dump_projections(till.store()).await;
        let result = run_json_command(&app, name, args.clone()).await;
        let expected = match (level, required_level) {
            _ if level >= *required_level => *error,
            (Anyone, _) => Some(Locked),
            (_, Approved) => Some(ApprovalNeeded),
            (_, Manager) => Some(ManagerOnly),
            _ => Some(OwnerOnly),
        };
        let code = result.as_ref().err().map(|error| error.code);
        let response_text = result.map_or_else(|error| error.detail, |response| decode_response(&response));
        if code != expected {
            failures.push(format!("{name} returned {code:?}, not {expected:?}: {response_text:.200}"));
        }
        if code.is_some() && *name != "open_drawer" && maintenance::dump_projections(till.store()).await != projections
        {
            failures.push(format!("{name} failed, but changed the projections"));
        }
        failures.extend(
            secrets
                .iter()
                .filter(|secret| response_text.contains(*secret))
                .map(|secret| format!("{name} disclosed {secret}")),
        );
    }
    app.close().await;
    assert!(failures.is_empty(), "{failures:#?}");
    rows
}

#[tokio::test]
async fn a_locked_till_discloses_and_changes_nothing_and_every_command_has_a_row() {
    let tested: BTreeSet<&str> =
        run_every_command_as(Anyone).await.iter().map(|row| row.1).chain([EXCLUDED_COMMAND]).collect();
    let known: BTreeSet<&str> = roshid_app::list_command_names().into_iter().collect();
    assert_eq!(known.symmetric_difference(&tested).collect::<Vec<_>>(), [] as [&&str; 0], "each command needs a row");
}

#[tokio::test]
async fn a_cashier_can_sell_and_sees_no_cost() {
    run_every_command_as(Cashier).await;
}

#[tokio::test]
async fn an_approval_authorizes_single_actions_and_no_manager_only_command() {
    run_every_command_as(Approved).await;
}

#[tokio::test]
async fn a_manager_may_run_all_but_the_owner_only_commands() {
    run_every_command_as(Manager).await;
}

#[tokio::test]
async fn the_owner_may_run_every_command_and_sees_no_hash_or_token() {
    run_every_command_as(Owner).await;
}
