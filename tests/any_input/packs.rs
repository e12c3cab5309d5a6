//! Each shipped pack, spoilt in each way that a download or a deployment spoils one.

use anvaya::{Error, Model};

use crate::forgery::{CHECKSUM, options_that_need, sealed};

fn shipped(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/models/{name}.pack", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Each spoilt copy, and what its error must say.
fn spoilt(name: &str) -> Vec<(Vec<u8>, &'static str)> {
    let pack = shipped(name);
    let flipped = |at: usize| {
        let mut pack = pack.clone();
        pack[at] ^= 1;
        pack
    };
    let (half, major_version) = (pack.len() / 2, CHECKSUM.end + 1);
    vec![
        (Vec::new(), "cut short"),
        (pack[..half].to_vec(), "cut short"),
        (sealed(pack[..half].to_vec()), "cut short"),
        (flipped(half), "damaged"),
        (sealed(flipped(major_version)), "is from anvaya "),
        (b"<!DOCTYPE html><title>404</title>".to_vec(), "a web page"),
        (shipped(if name == "sandhi" { "karaka-l2s" } else { "sandhi" }), "is really "),
    ]
}

#[track_caller]
fn assert_names(error: Option<Error>, name: &str, cause: &str) {
    let message = error.unwrap_or_else(|| panic!("{name}.pack was accepted: {cause}")).to_string();
    assert!(message.starts_with(&format!("{name}.pack ")) && message.contains(cause), "{message}");
}

#[test]
fn a_spoilt_pack_is_named_with_its_fault() {
    for &name in Model::PACKS {
        for (bytes, cause) in spoilt(name) {
            let fetch = |wanted: &str| Some(if wanted == name { bytes.clone() } else { shipped(wanted) });
            assert_names(Model::from_packs(fetch).err(), name, cause);
        }
    }
}

#[test]
fn a_spoilt_optional_pack_is_named_with_its_fault() {
    let model = Model::from_packs(|name| Some(shipped(name))).unwrap();
    for &name in Model::OPTIONAL_PACKS {
        let options = options_that_need(name);
        for (bytes, cause) in spoilt(name) {
            let reading = model.add_pack(name, bytes).and_then(|()| model.read("rāmo gacchati", &options));
            assert_names(reading.err(), name, cause);
        }
    }
}
