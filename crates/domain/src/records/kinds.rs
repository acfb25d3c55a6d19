//! The list of record kinds.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::audit::Audit;
use super::cash_movement::CashMovement;
use super::customer::Customer;
use super::dismissal::Dismissal;
use super::edit::Edit;
use super::effects::{EffectContext, Effects, RecordBody};
use super::payment::Payment;
use super::product::Product;
use super::refund::Refund;
use super::sale::Sale;
use super::settings::Settings;
use super::shift_close::ShiftClose;
use super::shift_open::ShiftOpen;
use super::staff::Staff;
use super::stock_count::StockCount;
use super::stock_movement::StockMovement;
use super::supplier::Supplier;
use super::tender_correction::TenderCorrection;
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Category {
    /// Recorded once.
    Fact,
    /// Merged into an entity.
    Edit,
    /// An edit that the server accepts only from a till that the owner's account has authorised.
    OwnerEdit,
}

macro_rules! declare_kinds {
    ($($kind:ident($body:ty) $name:literal $route:literal $category:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS, ToSchema)]
        pub enum Kind {
            $(#[serde(rename = $name)] $kind,)*
        }

        #[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
        #[serde(untagged)]
        pub enum Body {
            $($kind($body),)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// Where one record of this kind is posted.
            pub fn get_route(self) -> &'static str {
                match self { $(Self::$kind => concat!("/pos/", $route),)* }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|kind| kind.as_str() == name)
            }

            /// The newest format of this kind that this version reads.
            pub fn get_latest_format(self) -> u32 {
                match self { $(Self::$kind => <$body as RecordBody>::LATEST_FORMAT,)* }
            }

            fn get_category(self) -> Category {
                match self { $(Self::$kind => Category::$category,)* }
            }
        }

        impl Body {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind,)* }
            }

            pub(super) fn parse(kind: Kind, json: &str) -> serde_json::Result<Self> {
                match kind { $(Kind::$kind => serde_json::from_str(json).map(Self::$kind),)* }
            }

            pub(super) fn get_format(&self) -> u32 {
                match self { $(Self::$kind(body) => body.get_format(),)* }
            }

            pub(super) fn validate(&self) -> Result<()> {
                match self { $(Self::$kind(body) => body.validate(),)* }
            }

            pub(super) fn get_effects(&self, context: EffectContext) -> Effects<'_> {
                match self { $(Self::$kind(body) => body.get_effects(context),)* }
            }
        }

        $(impl From<$body> for Body {
            fn from(body: $body) -> Self {
                Self::$kind(body)
            }
        })*
    };
}

// Each line is a variant, its body, its name in records, its route and its category.
declare_kinds! {
    Sale(Sale) "sale" "sales" Fact,
    Refund(Refund) "refund" "refunds" Fact,
    TenderCorrection(TenderCorrection) "tender_correction" "tender-corrections" Fact,
    Payment(Payment) "payment" "payments" Fact,
    CashMovement(CashMovement) "cash_movement" "cash-movements" Fact,
    ShiftOpen(ShiftOpen) "shift_open" "shift-opens" Fact,
    ShiftClose(ShiftClose) "shift_close" "shift-closes" Fact,
    StockMovement(StockMovement) "stock_movement" "stock-movements" Fact,
    StockCount(StockCount) "count" "counts" Fact,
    Dismissal(Dismissal) "dismissal" "dismissals" Fact,
    Audit(Audit) "audit" "audits" Fact,
    Product(Edit<Product>) "product" "products" Edit,
    Customer(Edit<Customer>) "customer" "customers" Edit,
    Supplier(Edit<Supplier>) "supplier" "suppliers" Edit,
    Staff(Edit<Staff>) "staff" "staff" OwnerEdit,
    Settings(Edit<Settings>) "settings" "settings" OwnerEdit,
}

impl Kind {
    pub fn is_edit(self) -> bool {
        self.get_category() != Category::Fact
    }

    pub fn requires_owner(self) -> bool {
        self.get_category() == Category::OwnerEdit
    }
}
