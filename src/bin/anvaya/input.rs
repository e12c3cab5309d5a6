//! The files to read.

use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;
use std::{fmt, fs, io};

use anyhow::{Context, Result};

pub struct Input {
    /// `None` for standard input.
    path: Option<PathBuf>,
    /// Its document's id, which no other input has.
    pub name: String,
}

impl Input {
    pub fn all(mut files: Vec<PathBuf>) -> Vec<Self> {
        if files.is_empty() {
            files.push("-".into());
        }
        let mut taken = HashSet::new();
        let input = |file: PathBuf| {
            let path = Some(file).filter(|file| file.as_os_str() != "-");
            let stem = path.as_ref().and_then(|path| path.file_stem()).map(|stem| stem.to_string_lossy());
            let stem = stem.map_or("stdin".into(), |stem| stem.replace(char::is_whitespace, "_"));
            let mut name = stem.clone();
            for copy in 2.. {
                if taken.insert(name.clone()) {
                    break;
                }
                name = format!("{stem}.{copy}");
            }
            Self { path, name }
        };
        files.into_iter().map(input).collect()
    }

    pub fn text(&self) -> Result<String> {
        let mut bytes = Vec::new();
        match &self.path {
            Some(path) => fs::File::open(path)?.read_to_end(&mut bytes)?,
            None => io::stdin().read_to_end(&mut bytes)?,
        };
        String::from_utf8(bytes).context("the text is not UTF-8: save it with that encoding")
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.path {
            Some(path) => path.display().fmt(out),
            None => out.write_str("standard input"),
        }
    }
}
