//! Which parsers there are for each label set, and how each is loaded.

use std::sync::Arc;

use super::Parse;
use super::classic::ebm::{Ebm, Energy};
use super::classic::l2s::L2s;
use super::classic::yap::Yap;
use super::graph::{Biaffine, Decoding};
use crate::{Error, Labels, Model, Options, ParserName};

type Loaded = Result<Arc<dyn Parse>, Error>;

pub(crate) struct System {
    pub labels: Labels,
    pub name: ParserName,
    pub pack: &'static str,
    load: fn(&Model, &System) -> Loaded,
}

/// A label set's first parser is its default.
#[rustfmt::skip]
const SYSTEMS: &[System] = &[
    System { labels: Labels::Ud, name: ParserName::Dcst, pack: "syntax", load: |model, _| Ok(model.parser.clone()) },
    System { labels: Labels::Ud, name: ParserName::Biaffine, pack: "syntax-biaffine", load: biaffine },
    System { labels: Labels::Karaka, name: ParserName::Transfer, pack: "karaka", load: transfer },
    System { labels: Labels::Karaka, name: ParserName::Dcst, pack: "karaka-dcst", load: biaffine },
    System { labels: Labels::Karaka, name: ParserName::Biaffine, pack: "karaka-biaffine", load: biaffine },
    System { labels: Labels::Karaka, name: ParserName::Yap, pack: "karaka-yap", load: |model, system| Ok(model.optional(system.pack, Yap::load)?) },
    System { labels: Labels::Karaka, name: ParserName::L2s, pack: "karaka-l2s", load: l2s },
    System { labels: Labels::Karaka, name: ParserName::L2sCase, pack: "karaka-l2s-case", load: l2s },
    System { labels: Labels::Karaka, name: ParserName::Ebm, pack: "karaka-ebm", load: ebm },
    System { labels: Labels::Karaka, name: ParserName::EbmStar, pack: "karaka-ebm", load: ebm },
];

fn l2s(model: &Model, system: &System) -> Loaded {
    Ok(model.optional(system.pack, |layers| L2s::load(layers, system.name == ParserName::L2sCase))?)
}

fn ebm(model: &Model, system: &System) -> Loaded {
    let energy = model.optional(system.pack, Energy::load)?;
    Ok(Arc::new(Ebm { energy, pruned: system.name == ParserName::EbmStar }))
}

fn biaffine(model: &Model, system: &System) -> Loaded {
    let load = |weights| Biaffine::load(weights, system.labels, Decoding::TREE, &model.vectors);
    Ok(model.optional(system.pack, load)?)
}

fn transfer(model: &Model, system: &System) -> Loaded {
    let load = |networks| Biaffine::ensemble(networks, system.labels, Decoding::FOREST, &model.vectors);
    Ok(model.optional(system.pack, load)?)
}

impl Labels {
    /// The parsers that give these labels, the default first.
    pub fn parsers(self) -> impl Iterator<Item = ParserName> {
        SYSTEMS.iter().filter(move |system| system.labels == self).map(|system| system.name)
    }
}

impl System {
    pub fn chosen(&Options { labels, parser, .. }: &Options) -> Result<&'static Self, Error> {
        let fits = |system: &&Self| system.labels == labels && parser.is_none_or(|name| name == system.name);
        SYSTEMS.iter().find(fits).ok_or_else(|| {
            let known = labels.parsers().map(|name| name.to_string()).collect::<Vec<_>>().join(", ");
            let name = parser.map(|name| name.to_string()).unwrap_or_default();
            Error::Options(format!(
                "the parser {name} has no {labels} labels: for those, choose one of {known}"
            ))
        })
    }

    pub fn load(&self, model: &Model) -> Loaded {
        (self.load)(model, self)
    }
}
