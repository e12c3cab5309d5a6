//! The files to read.

use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;
use std::{fmt, fs, io};

use anvaya::{MAX_INPUT_BYTES, check_length};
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
        let (reader, size): (Box<dyn Read>, usize) = match &self.path {
            Some(path) => {
                let file = fs::File::open(path)?;
                let size = file.metadata()?.len().try_into().unwrap_or(usize::MAX);
                (Box::new(file), size)
            }
            None => (Box::new(io::stdin()), 0),
        };
        check_length(size)?;
        // A pipe has no size, and may have no end.
        let mut bytes = Vec::with_capacity(size);
        check_length(reader.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?)?;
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
