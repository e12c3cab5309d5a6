//! Makes one file of several documents. Text, CoNLL-U and JSON need nothing for it.

use anvaya::{Doc, Scheme};

const TITLE: &str = "Sanskrit texts";

/// What is printed before the first document and after the last.
#[derive(Default)]
pub struct Frame {
    pub opening: String,
    pub closing: String,
}

impl Frame {
    /// A page with room for any number of [`article`]s.
    pub fn page() -> Self {
        let page = Doc::default().to_html(TITLE, Scheme::Iast);
        let (opening, closing) = page.split_once(article(&page)).expect("the article is a part of the page");
        Self { opening: opening.to_owned(), closing: closing.to_owned() }
    }

    pub fn tei_corpus() -> Self {
        let opening = format!(
            "<teiCorpus xmlns=\"http://www.tei-c.org/ns/1.0\">\n<teiHeader><fileDesc>\n\
             <titleStmt><title>{TITLE}</title></titleStmt>\n\
             <publicationStmt><p>Unpublished.</p></publicationStmt>\n\
             <sourceDesc><p>Each text has its own header.</p></sourceDesc>\n</fileDesc></teiHeader>\n"
        );
        Self { opening, closing: "</teiCorpus>\n".to_owned() }
    }
}

/// The part of a page that is the document's own.
pub fn article(page: &str) -> &str {
    let (start, end) = page.find("<article>").zip(page.find("</main>")).expect("a page has one article");
    &page[start..end]
}
