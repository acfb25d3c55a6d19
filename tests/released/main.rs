//! Data stored by released versions opens without loss. Every expected value is what that version itself reported.

#![cfg(test)]

mod v0_1_0;
