//! The till's features end to end, on real SQLite files: through `Till`, through `App`, and through `roshid-cli`.
#![cfg(test)]

mod accounts;
mod app;
mod authentication;
mod authorization;
mod catalog;
mod cli;
mod customers;
mod data_issues;
mod documents;
mod exports;
mod forms;
mod imports;
mod inventory;
mod reports;
mod returns;
mod sales;
mod shifts;
mod shop;
mod till_actions;
