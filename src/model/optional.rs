//! The packs that only some options need. Each is decoded when it is first used.

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;

use super::{Model, decode};
use crate::error::Error;

macro_rules! optional_packs {
    ($($name:literal,)+) => {
        const NAMES: &[&str] = &[$($name),+];
        #[cfg(feature = "builtin-models")]
        const BUILTIN: &[&[u8]] = &[$(include_bytes!(concat!("../../models/", $name, ".pack"))),+];
    };
}

optional_packs! {
    "sentence-crf",
    "syntax-biaffine",
    "karaka",
    "karaka-dcst",
    "karaka-biaffine",
    "karaka-yap",
    "karaka-l2s",
    "karaka-l2s-case",
    "karaka-ebm",
}

enum Pack {
    Bytes(Cow<'static, [u8]>),
    Decoded(Arc<dyn Any + Send + Sync>),
}

#[derive(Default)]
pub(super) struct Shelf(Mutex<HashMap<&'static str, Pack>>);

impl Shelf {
    #[cfg(feature = "builtin-models")]
    pub fn builtin() -> Self {
        let packs = NAMES.iter().zip(BUILTIN).map(|(&name, &bytes)| (name, Pack::Bytes(bytes.into())));
        Self(Mutex::new(packs.collect()))
    }

    fn packs(&self) -> MutexGuard<'_, HashMap<&'static str, Pack>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Model {
    /// The packs that only some [`Options`](crate::Options) need, without their `.pack` extension.
    pub const OPTIONAL_PACKS: &[&str] = NAMES;

    /// Gives the model one of [`Self::OPTIONAL_PACKS`]. It is checked when first used, and dropped if faulty.
    pub fn add_pack(&self, name: &str, bytes: Vec<u8>) -> Result<(), Error> {
        let Some(name) = NAMES.iter().find(|&&known| known == name) else {
            let known = NAMES.join(", ");
            return Err(Error::Options(format!("there is no optional pack {name:?}: choose one of {known}")));
        };
        self.shelf.packs().insert(name, Pack::Bytes(bytes.into()));
        Ok(())
    }

    pub(crate) fn has_pack(&self, name: &str) -> bool {
        self.shelf.packs().contains_key(name)
    }

    /// What `build` makes of an optional pack's body. A pack has one `Part`, which is built once.
    pub(crate) fn optional<Body: DeserializeOwned, Part: Any + Send + Sync>(
        &self,
        name: &'static str,
        build: impl FnOnce(Body) -> Option<Part>,
    ) -> Result<Arc<Part>, Error> {
        let mut packs = self.shelf.packs();
        let part = match packs.remove(name) {
            Some(Pack::Decoded(part)) => part,
            Some(Pack::Bytes(bytes)) => Arc::new(decode(name, &bytes, &mut Some(self.vocabulary), build)?),
            None => return Err(Error::Pack { name, problem: "is not loaded: give it to add_pack".into() }),
        };
        packs.insert(name, Pack::Decoded(Arc::clone(&part)));
        Ok(part.downcast().expect("a pack is always built into the same type"))
    }
}

#[cfg(all(test, feature = "builtin-models"))]
mod tests {
    use crate::model::builtin_pack;
    use crate::{Model, Options, ParserName};

    #[test]
    fn a_faulty_pack_is_named_and_can_be_given_again() {
        let model = Model::from_packs(builtin_pack).unwrap();
        let options = Options { parser: Some(ParserName::Biaffine), ..Options::default() };
        let read = || model.read("rāmo vanaṃ gacchati", &options).map_err(|error| error.to_string());
        assert!(read().unwrap_err().starts_with("syntax-biaffine.pack is not loaded"));

        let pack = include_bytes!("../../models/syntax-biaffine.pack");
        model.add_pack("syntax-biaffine", pack[..1000].into()).unwrap();
        assert!(read().unwrap_err().starts_with("syntax-biaffine.pack is damaged"));
        assert_eq!(model.missing_packs(&options), Ok(vec!["syntax-biaffine"]));

        model.add_pack("syntax-biaffine", pack.into()).unwrap();
        assert_eq!(read().ok(), Model::builtin().read("rāmo vanaṃ gacchati", &options).ok());
        assert_eq!(model.missing_packs(&options), Ok(Vec::new()));
    }
}
