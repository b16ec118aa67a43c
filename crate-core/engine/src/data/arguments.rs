//! The user's own arguments for a function, and the fuel to run it with, as they are given.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Gives a function its next argument, or its next few.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "an attribute as a string, or a file with its `name` and `base64`")]
#[non_exhaustive]
pub enum Argument {
    /// Such as `300 : index` or `dense<[1, 2]> : tensor<2xi32>`. A number may go without its type.
    Attribute(String),
    /// Arrays in NumPy's `.npy` format, or attributes that are set apart by commas or line breaks.
    File {
        /// For messages. The content tells the format.
        name: String,
        #[serde(rename = "base64", with = "in_base64")]
        bytes: Arc<[u8]>,
    },
}

impl From<&str> for Argument {
    fn from(attribute: &str) -> Argument {
        Argument::Attribute(attribute.into())
    }
}

mod in_base64 {
    use std::sync::Arc;

    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(bytes))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[u8]>, D::Error> {
        let bytes = STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(Arc::from).map_err(de::Error::custom)
    }
}
