//! The actions that a run performs, and their dispatch.

use anyhow::Result;

use super::Simulation;
use super::model::SERVER_INDEX;

#[derive(Debug, Clone, Copy)]
pub(super) enum Action {
    SellBurst,
    SellByCart,
    Exchange,
    Refund,
    CorrectTender,
    Repay,
    MoveCash,
    ChangeShift,
    EditProduct,
    CountStock,
    MoveStock,
    AddDuplicates,
    MergeDuplicates,
    ResolveFailed,
    Sync,
    DeliverDelayed,
    ChangeNetworkCondition,
    ChangePolicy,
    JumpClock,
    SwitchAccount,
    BackUp,
    RestoreTill,
    ReplaceDisk,
    DamageTillPage,
    ChangeTillBytes,
    DamageServerPage,
    ChangeServerBytes,
    RestoreServer,
    TakeOver,
}

/// Each action and its count. A run performs them all in a random order, so that one run covers every action.
pub(super) const ACTION_COUNTS: &[(Action, usize)] = &[
    (Action::Sync, 150),
    (Action::DeliverDelayed, 25),
    (Action::ChangeNetworkCondition, 30),
    (Action::ChangePolicy, 14),
    (Action::JumpClock, 10),
    (Action::SwitchAccount, 4),
    (Action::BackUp, 20),
    (Action::RestoreTill, 1),
    (Action::ReplaceDisk, 1),
    (Action::DamageTillPage, 3),
    (Action::ChangeTillBytes, 4),
    (Action::DamageServerPage, 1),
    (Action::ChangeServerBytes, 3),
    (Action::RestoreServer, 2),
    (Action::TakeOver, 1),
    (Action::SellBurst, 100),
    (Action::SellByCart, 16),
    (Action::Exchange, 12),
    (Action::Refund, 16),
    (Action::CorrectTender, 10),
    (Action::Repay, 8),
    (Action::MoveCash, 6),
    (Action::ChangeShift, 6),
    (Action::EditProduct, 30),
    (Action::CountStock, 10),
    (Action::MoveStock, 15),
    (Action::AddDuplicates, 6),
    (Action::MergeDuplicates, 6),
    (Action::ResolveFailed, 30),
];

impl Simulation {
    pub(super) async fn perform_action(&mut self, action: Action, till_index: usize) -> Result<()> {
        let product_index = self.rng.next_below(self.products.len());
        let machine_index = self.rng.next_below(SERVER_INDEX + 1);
        match action {
            Action::Sync => self.sync_and_sign_in(till_index).await?,
            Action::DeliverDelayed => drop(self.network.deliver_delayed_request().await),
            Action::ChangeNetworkCondition => self.change_network_condition(till_index),
            Action::ChangePolicy => self.change_policy().await?,
            Action::JumpClock => self.jump_clock(till_index),
            Action::SwitchAccount => self.switch_account(till_index).await?,
            Action::BackUp => self.back_up(machine_index).await?,
            Action::RestoreTill => self.restore_till(till_index).await?,
            Action::ReplaceDisk => self.replace_disk(till_index).await?,
            Action::DamageTillPage => self.damage_till_page(till_index).await?,
            Action::ChangeTillBytes => self.change_till_bytes(till_index).await?,
            Action::DamageServerPage => self.damage_server_page().await?,
            Action::ChangeServerBytes => self.change_server_bytes().await?,
            Action::RestoreServer => self.restore_server().await?,
            Action::TakeOver => self.take_over(till_index).await?,
            _ if !self.can_record(till_index).await? => {}
            Action::SellBurst => self.create_sale_burst(till_index).await?,
            Action::SellByCart => self.create_cart_sale(till_index, false).await?,
            Action::Exchange => self.create_cart_sale(till_index, true).await?,
            Action::Refund => self.create_refund(till_index).await?,
            Action::CorrectTender => self.correct_tender(till_index).await?,
            Action::Repay => self.create_repayment(till_index).await?,
            Action::MoveCash => self.move_cash(till_index).await?,
            Action::ChangeShift => self.change_shift(till_index).await?,
            Action::EditProduct => self.edit_product(till_index).await?,
            Action::CountStock => {
                self.count_stock(till_index, if product_index.is_multiple_of(2) { 0 } else { product_index }).await?
            }
            Action::MoveStock => self.move_stock(till_index).await?,
            Action::AddDuplicates => self.add_duplicates(till_index).await?,
            Action::MergeDuplicates => self.merge_duplicates(till_index).await?,
            Action::ResolveFailed => drop(self.resolve_failed_records(till_index).await?),
        }
        Ok(())
    }
}
