//! Schemes for writing Sanskrit.

use serde::{Deserialize, Serialize};

/// A script or a romanisation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scheme {
    Iast,
    Devanagari,
}
