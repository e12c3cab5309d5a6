//! Trains the kāraka parsers that work from hand-made features.

mod cooccurrence;
mod ebm;
mod l2s;
mod learner;
mod oracle;
mod yap;

use std::path::Path;
use std::sync::Arc;

use anvaya::internals::Parse;
use anvaya::internals::classic::ebm::{Ebm, Energy};
use anvaya::internals::classic::l2s::L2s;
use anvaya::internals::classic::sparse::Keys;
use anvaya::internals::classic::yap::Yap;
use anvaya::internals::pack;
use anyhow::{Context, Result};
use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::corpus::Corpus;
use crate::karaka::{self, Tree};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum System {
    Yap,
    L2s,
    L2sCase,
    Ebm,
}

fn keys(rising: impl IntoIterator<Item = u32>) -> Keys {
    let mut last = 0;
    Keys(rising.into_iter().map(|key| key - std::mem::replace(&mut last, key)).collect())
}

fn report(name: &str, parser: &dyn Parse, trees: &[Tree]) {
    let (mut words, mut heads, mut labelled, mut confidence) = (0.0, 0.0, 0.0, 0.0);
    for tree in trees {
        for (word, links) in parser.parse(&tree.nodes, &vec![None; tree.nodes.len()]).iter().enumerate() {
            let is_right = links[0].head == tree.heads[word];
            words += 1.0;
            heads += f32::from(is_right);
            labelled += f32::from(is_right && links[0].relation == tree.relations[word]);
            confidence += links[0].confidence;
        }
    }
    let [uas, las, confidence] = [heads, labelled, confidence].map(|sum| 100.0 * sum / words);
    println!("{name} on dev: uas {uas:.1}, las {las:.1}, mean confidence {confidence:.1}");
}

/// Writes a pack and reads it again, so that the figures are those of what is shipped.
fn shipped<Body: Serialize + DeserializeOwned, Part>(
    (run, vocabulary): (&Path, u64),
    name: &'static str,
    body: Body,
    load: impl FnOnce(Body) -> Option<Part>,
) -> Result<Part> {
    crate::write_pack(run, name, vocabulary, &body)?;
    let (body, _) = pack::read(name, &std::fs::read(run.join(format!("{name}.pack")))?)?;
    load(body).with_context(|| format!("{name}.pack is faulty"))
}

pub fn train(
    systems: &[System],
    treebank: &Path,
    run: &Path,
    seed: u64,
    corpus: impl Fn() -> Result<Corpus>,
) -> Result<()> {
    let (lexicon, vocabulary) = crate::load_lexicon(run)?;
    let train = karaka::read(&treebank.join("train.conllu"), &lexicon)?;
    let dev = karaka::read(&treebank.join("dev.conllu"), &lexicon)?;
    let folder = (run, vocabulary);
    for system in systems {
        let rng = &mut Rng::with_seed(seed);
        match system {
            System::Yap => {
                report("yap", &shipped(folder, "karaka-yap", yap::train(&train, rng), Yap::load)?, &dev)
            }
            System::L2s | System::L2sCase => {
                let constrained = matches!(system, System::L2sCase);
                let name = if constrained { "karaka-l2s-case" } else { "karaka-l2s" };
                let layers = l2s::train(&train, constrained, rng);
                report(
                    name.trim_start_matches("karaka-"),
                    &shipped(folder, name, layers, |layers| L2s::load(layers, constrained))?,
                    &dev,
                );
            }
            System::Ebm => {
                let body = ebm::train(&train, cooccurrence::count(&corpus()?), rng)?;
                let energy = Arc::new(shipped(folder, "karaka-ebm", body, Energy::load)?);
                report("ebm", &Ebm { energy: energy.clone(), pruned: false }, &dev);
                report("ebm-star", &Ebm { energy, pruned: true }, &dev);
            }
        }
    }
    Ok(())
}
