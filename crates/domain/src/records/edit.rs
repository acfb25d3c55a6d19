//! Edits: changes to an entity that merge field by field, in any order, to the same result.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::effects::{EffectContext, Effects, RecordBody};
use super::route_key::RouteKey;
use super::validation::validate_time;
use crate::error::{ErrorCode, Result};
use crate::units::{Millis, Money};

/// A mutable object whose state is the merge of its edits. It is archived, never deleted.
///
/// A field that no edit has named has its `Default` value, so those defaults are part of the format.
pub trait Entity: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Id: Debug + Display + Copy + Eq + Hash + Serialize + DeserializeOwned + From<i64> + Into<i64> + Send + Sync;
    /// The name of the record kind that edits it.
    const KIND_NAME: &'static str;
    const LATEST_FORMAT: u32;

    /// Checks each field alone, since an edit may name any subset of them.
    fn validate(&self) -> Result<()>;
}

/// A field's version, then its value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VersionedValue(pub Millis, pub Value);

impl VersionedValue {
    /// Equal versions are ordered by the value's JSON text, which stays the same when edits collapse under a new uuid.
    fn takes_precedence_over(&self, other: &Self) -> bool {
        self.0.cmp(&other.0).then_with(|| self.1.to_string().cmp(&other.1.to_string())).is_gt()
    }
}

/// Some fields of one entity. All of an entity's edits, merged, are its state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(bound = "")]
#[schema(bound = "")]
pub struct Edit<E: Entity> {
    #[schema(value_type = String)]
    pub id: E::Id,
    /// Each changed field of the entity, as `[version, value]`.
    #[schema(value_type = Object)]
    pub fields: BTreeMap<String, VersionedValue>,
}

impl<E: Entity> Edit<E> {
    /// The state of an entity that no edit has named yet.
    pub fn new_empty(id: E::Id) -> Self {
        Self { id, fields: BTreeMap::new() }
    }

    pub fn get_route_key(&self) -> RouteKey {
        RouteKey { kind_name: E::KIND_NAME, id: self.id.into() }
    }

    pub fn to_entity(&self) -> Result<E> {
        let fields = self.fields.iter().map(|(name, field)| (name.as_str(), &field.1));
        Ok(E::deserialize(MapDeserializer::<_, serde_json::Error>::new(fields))?)
    }

    /// `value`, with a version above that of the field `name` in this state, so that it wins even under a slow clock.
    pub fn build_next_version(&self, name: &str, value: Value, now: Millis) -> VersionedValue {
        let version = self.fields.get(name).map_or(now, |current| now.max(current.0.saturating_add(1)));
        VersionedValue(version, value)
    }

    /// The edit that takes this state to `target`, or `None` if they are equal.
    pub fn diff_to(&self, target: &E, now: Millis) -> Result<Option<Self>> {
        let before = serde_json::to_value(self.to_entity()?)?;
        let Value::Object(after) = serde_json::to_value(target)? else {
            return Err(ErrorCode::Invalid.with_detail("an entity must be a JSON object"));
        };
        let mut fields = BTreeMap::new();
        for (name, value) in after.into_iter().filter(|(name, value)| before.get(name) != Some(value)) {
            let field = self.build_next_version(&name, value, now);
            fields.insert(name, field);
        }
        Ok((!fields.is_empty()).then_some(Self { id: self.id, fields }))
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, field) in &other.fields {
            if self.fields.get(name).is_none_or(|current| field.takes_precedence_over(current)) {
                self.fields.insert(name.clone(), field.clone());
            }
        }
    }
}

impl<E: Entity> RecordBody for Edit<E> {
    const LATEST_FORMAT: u32 = E::LATEST_FORMAT;

    fn validate(&self) -> Result<()> {
        ErrorCode::Invalid.ensure(!self.fields.is_empty(), "an edit's fields must not be empty")?;
        self.fields.values().try_for_each(|field| validate_time(Some(field.0)))?;
        self.to_entity()?.validate()
    }

    fn get_effects(&self, _: EffectContext) -> Effects<'_> {
        Effects {
            amount: Money::ZERO,
            shift: None,
            original_sale: None,
            receipt: None,
            tender_movements: Vec::new(),
            drawer_float: Money::ZERO,
            due_change: None,
            stock_changes: Vec::new(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: None,
            outgoing: None,
            route_key: Some(self.get_route_key()),
            contains_costs: false,
        }
    }
}
