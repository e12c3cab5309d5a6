//! What the elements and entities of TEI and HTML mean for the text. Names are in small letters.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Treatment {
    /// Its content is not text.
    Skip,
    /// Stands on a line of its own.
    Line,
    Break,
    /// Has blank lines around it.
    Block,
    /// Is shown but not analysed.
    Heading,
    Inline,
}

pub(super) fn treatment(name: &str, html: bool) -> Treatment {
    match name {
        "head" if !html => Treatment::Heading,
        "head" | "title" | "nav" | "footer" | "noscript" | "template" | "svg" | "button" | "select"
        | "sup" | "rt"
            if html =>
        {
            Treatment::Skip
        }
        // Of an <app>, that leaves the <lem>.
        "teiheader" | "facsimile" | "standoff" | "note" | "listapp" | "rdg" | "wit" | "witdetail" | "del"
        | "surplus" | "fw" => Treatment::Skip,
        "l" | "speaker" | "li" | "tr" | "td" | "th" | "dd" | "dt" | "item" | "label" => Treatment::Line,
        "div" if html => Treatment::Line,
        "br" | "lb" | "pb" | "cb" => Treatment::Break,
        "lg" | "p" | "ab" | "div" | "sp" | "trailer" | "pre" | "blockquote" | "section" | "article"
        | "table" | "hr" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Treatment::Block,
        _ => Treatment::Inline,
    }
}

/// Whether a text that starts with this tag is markup, and not prose that happens to have a bracket.
pub(super) fn opens_document(name: &str) -> bool {
    name.starts_with("!--")
        || matches!(
            name,
            "?xml" | "!doctype" | "html" | "meta" | "body" | "span" | "tei" | "tei.2" | "teicorpus" | "text"
        )
        || !matches!(treatment(name, false), Treatment::Inline | Treatment::Skip)
}

/// Whether an HTML element's content may have a `<` that opens no tag.
pub(super) fn holds_code(name: &str) -> bool {
    matches!(name, "script" | "style")
}

/// The named entities that turn up in Sanskrit and its punctuation.
pub(super) fn entity(name: &str) -> Option<char> {
    const ENTITIES: &str = "amp& lt< gt> quot\" apos' nbsp\u{a0} ensp\u{a0} emsp\u{a0} thinsp\u{a0} shy\u{ad} \
        zwj\u{200d} zwnj\u{200c} lrm\u{200e} lsquo‘ rsquo’ ldquo“ rdquo” laquo« raquo» ndash– mdash— hellip… vert| \
        verbar| ntildeñ NtildeÑ amacrā AmacrĀ imacrī ImacrĪ umacrū UmacrŪ emacrē omacrō sacuteś SacuteŚ acircâ \
        icircî ucircû ccedilç aacuteá eacuteé iacuteí oacuteó uacuteú agraveà iumlï uumlü";
    ENTITIES.split(' ').find_map(|entry| {
        let mut letters = entry.chars();
        letters.next_back().filter(|_| letters.as_str() == name)
    })
}
