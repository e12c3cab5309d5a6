//! `anvaya evaluate`: scores predicted CoNLL-U against gold, and breaks the scores down.

mod align;
mod annotation;
mod plot;
mod report;
mod sentences;
#[cfg(test)]
mod tests;
mod trees;
mod words;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::input::Input;
use align::Pair;
use annotation::Document;
use report::Report;

#[derive(clap::Args)]
pub struct Evaluation {
    /// The true annotation, in CoNLL-U
    gold: PathBuf,
    /// What a system made of the same documents; several are compared in the plots
    #[arg(required = true)]
    predicted: Vec<PathBuf>,
    /// The output format
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    to: Format,
    /// Also write each breakdown as an SVG file in this folder
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Tables
    Text,
    /// One JSON object a line for each predicted file
    Json,
}

impl Evaluation {
    /// Writes the plots, and gives what is to be printed.
    pub fn run(self) -> Result<String> {
        let read = |input: &Input| annotation::read(&input.text()?);
        let gold = &Input::all(vec![self.gold])[0];
        let gold = read(gold).with_context(|| gold.to_string())?;
        let report = |input: &Input| {
            read(input)
                .and_then(|predicted| score(&input.name, &gold, &predicted))
                .with_context(|| input.to_string())
        };
        let reports = Input::all(self.predicted).iter().map(report).collect::<Result<Vec<_>>>()?;
        if let Some(folder) = &self.plots {
            write_plots(folder, &reports)
                .with_context(|| format!("cannot write the plots to {}", folder.display()))?;
        }
        Ok(match self.to {
            Format::Text => reports.iter().map(Report::to_string).collect::<Vec<_>>().join("\n"),
            Format::Json => reports.iter().map(|report| format!("{}\n", report.to_json())).collect(),
        })
    }
}

fn score(name: &str, gold: &[Document], predicted: &[Document]) -> Result<Report> {
    ensure!(
        gold.len() == predicted.len(),
        "it has {} documents, but the gold file has {}: each starts with `# newdoc`",
        predicted.len(),
        gold.len()
    );
    ensure!(
        annotation::is_romanised(gold) == annotation::is_romanised(predicted),
        "it is not in the gold file's script: write it again with --script"
    );
    let mut report = Report::new(name);
    for (gold, predicted) in gold.iter().zip(predicted) {
        let pair = Pair::new(gold, predicted)?;
        words::score(&pair, &mut report);
        // A file of prose order alone has verses for blocks, not sentences.
        if gold[0].anvaya.is_some() && gold[0].lemma.is_none() {
            words::score_order(&pair, &mut report);
        } else {
            sentences::score(&pair, &mut report);
        }
        if gold[0].head.is_some() {
            trees::score(&pair, &mut report);
        }
    }
    trees::add_deviations(&mut report);
    Ok(report)
}

fn write_plots(folder: &Path, reports: &[Report]) -> Result<()> {
    fs::create_dir_all(folder)?;
    for kind in sentences::BREAKDOWNS.into_iter().chain(trees::BREAKDOWNS) {
        if let Some(svg) = plot::svg(kind, reports) {
            fs::write(folder.join(kind.name.replace('_', "-") + ".svg"), svg)?;
        }
    }
    Ok(())
}
