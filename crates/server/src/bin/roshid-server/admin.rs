//! The `account` and `shop` commands. They work while a server is running on the same database.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use chrono_tz::Tz;
use clap::{ArgGroup, Subcommand};
use roshid_domain::{Currency, country};
use roshid_server::{PolicyChange, Server, ShopStatistics};
use serde_json::{Value, json};

/// With sign-in throttled, this makes brute force impractical.
const MIN_PASSWORD_CHARS: usize = 8;

#[derive(Subcommand)]
pub enum AccountCommand {
    /// Add an account; its password comes from a prompt or ROSHID_PASSWORD
    Add { login: String },
    /// Change an account's password; its tills stay signed in
    Password { login: String },
    /// Let an account's tills into a shop, without the owner's rights, or take it out of its shop
    Set {
        login: String,
        #[arg(long, value_name = "SHOP|none")]
        shop: String,
    },
}

#[derive(Subcommand)]
pub enum ShopCommand {
    /// Add a shop that has no tax and takes cash and card
    Add {
        shop: String,
        #[arg(long, value_name = "LOGIN")]
        owner: String,
        /// An ISO 4217 code, such as BDT
        #[arg(long)]
        currency: String,
        /// Such as Asia/Dhaka; by default, that of the currency's country
        #[arg(long)]
        timezone: Option<Tz>,
    },
    /// Change a shop's policies
    #[command(group(ArgGroup::new("policies").required(true).multiple(true)))]
    Set {
        shop: String,
        /// A frozen shop's records wait on its tills
        #[arg(long, group = "policies")]
        frozen: Option<bool>,
        /// The most sales in a calendar month (UTC)
        #[arg(long, group = "policies", value_name = "N|none", value_parser = parse_sale_limit)]
        sale_limit: Option<SaleLimit>,
        /// Refuse a sale that takes a counted product below zero
        #[arg(long, group = "policies")]
        refuse_oversell: Option<bool>,
    },
    /// Show a shop's totals and policies
    Show {
        shop: String,
        #[arg(long)]
        json: bool,
    },
    /// List the shops, with their owners, sales and totals
    List {
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone)]
pub struct SaleLimit(Option<u64>);

fn parse_sale_limit(input: &str) -> Result<SaleLimit, &'static str> {
    if input == "none" {
        return Ok(SaleLimit(None));
    }
    let limit = input.parse().map_err(|_| "sale limit must be a whole number, or none")?;
    Ok(SaleLimit(Some(limit)))
}

impl AccountCommand {
    pub async fn run(self, server: &Server) -> Result<()> {
        match self {
            Self::Add { login } => server.add_account(&login, &read_new_password()?).await?,
            Self::Password { login } => server.set_password(&login, &read_new_password()?).await?,
            Self::Set { login, shop } => server.set_account_shop(&login, (shop != "none").then_some(&shop)).await?,
        }
        Ok(())
    }
}

impl ShopCommand {
    pub async fn run(self, server: &Server) -> Result<()> {
        let lines = match self {
            Self::Add { shop, owner, currency, timezone } => {
                ensure!(shop != "none", "handle must not be none, which means no shop in `account set`");
                let settings = country::build_basic_settings(&shop, &currency, timezone)?;
                vec![server.add_shop(&shop, &owner, &settings).await?.to_string()]
            }
            Self::Set { shop, frozen, sale_limit, refuse_oversell } => {
                let sale_limit = sale_limit.map(|SaleLimit(limit)| limit);
                server.set_policy(&shop, PolicyChange { frozen, sale_limit, refuse_oversell }).await?;
                Vec::new()
            }
            Self::Show { shop, json } => match build_shop_json(&server.get_shop(&shop).await?)? {
                Value::Object(fields) if !json => {
                    fields.iter().map(|(name, value)| format!("{name}: {}", format_plain_value(value))).collect()
                }
                shop => vec![shop.to_string()],
            },
            Self::List { json } => {
                let shops = server.list_shops().await?.iter().map(build_shop_json).collect::<Result<Vec<_>>>()?;
                let build_row = |shop: &Value| {
                    ["handle", "id", "owner", "sales", "total"].map(|name| format_plain_value(&shop[name]))
                };
                if json {
                    vec![json!(shops).to_string()]
                } else {
                    shops.iter().map(|shop| build_row(shop).join("\t")).collect()
                }
            }
        };
        Ok(lines.iter().try_for_each(|line| writeln!(std::io::stdout(), "{line}"))?)
    }
}

fn build_shop_json(shop: &ShopStatistics) -> Result<Value> {
    Ok(json!({
        "id": shop.id,
        "handle": shop.handle,
        "name": shop.name,
        "owner": shop.owner,
        "currency": shop.currency,
        "sales": shop.sale_count,
        "total": Currency::from_code(&shop.currency)?.format_plain(shop.sales_total),
        "sales_this_month": shop.month_sale_count,
        "records": shop.record_count,
        "frozen": shop.frozen,
        "sale_limit": shop.sale_limit,
        "refuse_oversell": shop.refuse_oversell,
    }))
}

fn format_plain_value(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "none".into(),
        other => other.to_string(),
    }
}

fn read_new_password() -> Result<String> {
    let password = match std::env::var("ROSHID_PASSWORD") {
        Ok(password) => password,
        Err(_) => {
            let prompt_password = |prompt| {
                rpassword::prompt_password(prompt).context("cannot prompt for a password; set ROSHID_PASSWORD")
            };
            let password = prompt_password("New password: ")?;
            ensure!(password == prompt_password("Repeat password: ")?, "the two passwords differ");
            password
        }
    };
    ensure!(
        password.chars().count() >= MIN_PASSWORD_CHARS,
        "password must have at least {MIN_PASSWORD_CHARS} characters"
    );
    Ok(password)
}
