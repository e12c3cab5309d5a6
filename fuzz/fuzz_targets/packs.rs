//! A shipped pack, altered and given a checksum that fits: it is refused, or reads a text into trees.
//!
//! The first byte names the pack, and each four after it are an edit: its kind, its place and a byte.
#![cfg_attr(fuzzing, no_main)]

use std::collections::HashMap;
use std::sync::LazyLock;

use anvaya::{Error, Model};
use anvaya_fuzz::forgery::{CHECKSUM, options_that_need, sealed};
use anvaya_fuzz::invariants::{check_outline, check_tree};
use anvaya_fuzz::target;

target!(check);

const SOURCE: &str = "sa caiva gopharuṭakena vanaṃ gacchati |";
const MOST_EDITS: usize = 8;

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| [Model::PACKS, Model::OPTIONAL_PACKS].concat());
static SHIPPED: LazyLock<HashMap<&str, Vec<u8>>> = LazyLock::new(|| {
    let read = |name| std::fs::read(format!("{}/../models/{name}.pack", env!("CARGO_MANIFEST_DIR"))).unwrap();
    NAMES.iter().map(|&name| (name, read(name))).collect()
});

/// Lengths and shapes stand near a pack's two ends, so most places are counted from those.
fn edit(pack: &mut Vec<u8>, [kind, high, low, byte]: [u8; 4]) {
    let (place, room) = (usize::from(u16::from_be_bytes([high, low])), pack.len() - CHECKSUM.end);
    let at = match kind % 4 {
        0 => CHECKSUM.end + usize::from(low) % room,
        1 => CHECKSUM.end + place % room,
        2 => pack.len() - 1 - place % room,
        _ => CHECKSUM.end + place * room / (1 << 16),
    };
    match kind / 4 % 8 {
        0 => pack.insert(at, byte),
        1 => pack.truncate(at + 1),
        _ => pack[at] = byte,
    }
}

fn check(bytes: &[u8]) {
    let Some((&name, edits)) = bytes.split_first() else { return };
    let name = NAMES[usize::from(name) % NAMES.len()];
    let mut pack = SHIPPED[name].clone();
    edits.as_chunks().0.iter().take(MOST_EDITS).for_each(|&change| edit(&mut pack, change));
    let (pack, options) = (sealed(pack), options_that_need(name));
    let reading = if Model::PACKS.contains(&name) {
        let fetch = |wanted: &str| Some(if wanted == name { &pack } else { &SHIPPED[wanted] }.clone());
        Model::from_packs(fetch).and_then(|model| model.read(SOURCE, &options))
    } else {
        let model = Model::builtin();
        let reading = model.add_pack(name, pack).and_then(|()| model.read(SOURCE, &options));
        model.add_pack(name, SHIPPED[name].clone()).unwrap();
        reading
    };
    match reading {
        Ok(doc) => {
            check_outline(&doc);
            doc.sentences.iter().for_each(|sentence| check_tree(&sentence.words, options.labels));
        }
        Err(error) => assert!(matches!(error, Error::Pack { .. } | Error::NoSanskrit), "{error}"),
    }
}
