//! A period's headline figures.

use roshid_domain::Money;
use roshid_store::Result;
use roshid_store::aggregate::Dimension;
use serde::Serialize;
use sqlx::SqliteConnection;
use ts_rs::TS;

use crate::aggregates::sum_dimension;
use crate::period::Period;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Summary {
    /// Before refunds, and without dismissed or replaced sales.
    pub sales: i64,
    pub total: Money,
    pub average: Money,
    pub refunds: i64,
    pub refunded: Money,
    /// The total less refunds.
    pub net: Money,
    /// Less that on refunds.
    pub tax: Money,
    pub discounts: Money,
    /// Without tax, on the lines whose cost is known.
    pub profit: Money,
    /// The net sales, without tax, that have no cost and so are left out of the profit.
    pub uncosted: Money,
}

pub async fn get_summary(connection: &mut SqliteConnection, period: Period) -> Result<Summary> {
    let sales = sum_dimension(connection, Dimension::Sales, period).await?;
    let refunds = sum_dimension(connection, Dimension::Refunds, period).await?;
    let mut net = sales;
    net.accumulate(refunds, -1);
    Ok(Summary {
        sales: sales.count,
        total: sales.amount,
        average: sales.amount.multiply_ratio(1, sales.count),
        refunds: refunds.count,
        refunded: refunds.amount,
        net: net.amount,
        tax: net.tax,
        discounts: sales.discount,
        profit: net.costed - net.cost,
        uncosted: net.amount - net.tax - net.costed,
    })
}
