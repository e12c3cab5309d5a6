use super::*;

fn tei(body: &str) -> String {
    let header = "<teiHeader><title>rāmo vanaṃ gacchati</title></teiHeader>";
    fill(&format!("<?xml version=\"1.0\"?>\n<TEI>{header}<text><body>{body}</body></text></TEI>"))
}

#[test]
fn tei_gives_its_lines_and_their_ids() {
    let source = tei("<head>rāmasya kathā</head><sp><speaker>dhṛtarāṣṭra uvāca</speaker>\n\
        <lg xml:id=\"v1\">\n  <l>{0}</l>\n  <l>{1}</l>\n</lg><lg n=\"2\"><l>{2}</l><l>{3}</l></lg></sp>");
    assert_reads(&source, "dhṛtarāṣṭra uvāca | {0} | {1} || {2} | {3} ||");
    assert_eq!(cites(&source), ["", "v1", "v1", "2", "2"]);
    assert_eq!(asides(&source, AsideKind::Foreign), ["rāmasya kathā"]);
}

#[test]
fn notes_and_apparatus_are_not_text() {
    for words in [
        "kuru<note>rāmaḥ <note>ca</note> sītā</note>kṣetre",
        "<app><lem>kurukṣetre</lem><rdg wit=\"#K\">kurudeśe</rdg></app>",
        "kurukṣetre<app from=\"#a\"><lem>kurukṣetre</lem></app>",
        "<choice><sic>kuruksetre</sic><corr>kurukṣetre</corr></choice>",
        "<sic>kurukṣetre</sic>",
        "kuru\n  <lb break=\"no\"/>\n  kṣetre",
        "kuru-<pb n=\"2\" break=\"no\"/><fw>12</fw>kṣetre",
        "kuruk&#x1E63;e<!-- ca -->t<![CDATA[re]]>",
    ] {
        assert_reads(&tei(&format!("<l>dharmakṣetre {words} samavetā\n yuyutsavaḥ |</l>")), "{0} |");
    }
}

#[test]
fn a_saved_page_gives_its_text() {
    let source = "\u{feff}<!DOCTYPE html><HTML><head><meta charset=utf-8><title>gītā</title>\
        <script>if (a < b && c) write(\"<p>rāmaḥ</p>\")</SCRIPT><style>p > b {}</style>\
        <body><nav>rāmāyaṇam</nav><h1>Chapter 1</h1><p class=v>{0}&nbsp;|<br>{1}<sup>[1]</sup> ||\
        <p>Sons &amp; fathers, 1 < 2 & so on<pre>{2}\n{3} ||</pre></body>";
    assert_reads(source, "{0} | {1} || {2} | {3} ||");
}

#[test]
fn spans_point_into_the_markup() {
    let source = "<p>r&#257;<b>ma</b>ḥ</p>";
    let letters = &read(source).phrases[0].letters;
    let spelt: Vec<_> = letters.iter().map(|letter| &source[letter.span.start..letter.span.end]).collect();
    assert_eq!(spelt, ["r", "&#257;", "m", "a", "ḥ"]);
    assert_eq!(asides(source, AsideKind::Markup), ["<p>", "<b>", "</b>", "</p>"]);
}

#[test]
fn broken_and_deep_markup_loses_nothing() {
    assert_reads("<p>{0} |\n<!-- \n{1} ||", "{0} | {1} ||");
    assert!(read(&fill("<l>{0}<note>So K.</l><l>{1}</l>")).notices[0].message.contains("note element"));
    assert!(read(&fill("<p>{0}<script>a<p>{1}")).notices[0].message.contains("script element"));
    assert_reads(&format!("{}{{0}} |", "<div>".repeat(20_000)), "{0} |");
}
