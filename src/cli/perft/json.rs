//! JSON objects with whole numbers of 128 bits, which `serde_json::Value` cannot hold.

use serde_json::Value;
use std::fmt;

/// An object whose members keep their order.
#[derive(Default)]
pub(super) struct Object(Vec<String>);

impl Object {
    /// Adds a member that `serde_json` can write.
    pub(super) fn value(self, name: &str, value: impl Into<Value>) -> Self {
        self.member(name, value.into())
    }

    pub(super) fn count(self, name: &str, count: u128) -> Self {
        self.member(name, count)
    }

    pub(super) fn object(self, name: &str, object: &Self) -> Self {
        self.member(name, object)
    }

    pub(super) fn objects(self, name: &str, objects: &[Self]) -> Self {
        let elements: Vec<String> = objects.iter().map(Self::to_string).collect();
        self.member(name, format_args!("[{}]", elements.join(",")))
    }

    fn member(mut self, name: &str, json: impl fmt::Display) -> Self {
        self.0.push(format!("{}:{json}", Value::from(name)));
        self
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0.join(","))
    }
}
