//! The `anvaya` command, run as a user runs it.
#![cfg(feature = "cli")]

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

const VERSE: &str = "dhṛtarāṣṭra uvāca |
dharmakṣetre kurukṣetre samavetā yuyutsavaḥ |
māmakāḥ pāṇḍavāś caiva kim akurvata saṃjaya || 1 ||
";

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_anvaya"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = command(args).spawn().unwrap();
    // A command that refuses its arguments never reads.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    child.wait_with_output().unwrap()
}

fn succeed(args: &[&str], input: &str) -> String {
    let output = run(args, input);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// The message of a run that must print nothing else and exit with `code`.
fn fail(args: &[&str], input: impl AsRef<[u8]>, code: i32) -> String {
    let output = run(args, input);
    assert_eq!((output.status.code(), output.stdout.as_slice()), (Some(code), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

fn file(name: &str, content: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().to_owned()
}

/// The rows of words and marks, without ranges.
fn rows(conllu: &str) -> Vec<Vec<&str>> {
    let rows = conllu.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    rows.filter(|row| row[0].parse::<usize>().is_ok()).collect()
}

fn column(conllu: &str, index: usize) -> Vec<&str> {
    rows(conllu).iter().map(|row| row[index]).collect()
}

fn misc<'a>(row: &[&'a str], key: &str) -> Option<&'a str> {
    row[9].split('|').find_map(|entry| entry.strip_prefix(key)?.strip_prefix('='))
}

/// A block for each line, with only its forms.
fn bare(lines: &str) -> String {
    let row = |(index, form): (usize, &str)| format!("{}\t{form}{}\n", index + 1, "\t_".repeat(8));
    lines.lines().map(|line| line.split(' ').enumerate().map(row).collect::<String>() + "\n").collect()
}

#[test]
fn text_is_the_source_with_marks_added() {
    let text = succeed(&["read"], VERSE);
    assert!(text.starts_with("dhṛtarāṣṭra uvāca. |\n"), "{text}");
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic() || *c == '|').collect::<String>();
    assert_eq!(letters(&text) + "||", letters(VERSE));
    assert!(text.ends_with("saṃjaya. || [1]\n"), "{text}");
    assert!(succeed(&["read", "--script", "devanagari"], VERSE).starts_with("धृतराष्ट्र उवाच. ।\n"));
}

#[test]
fn each_detector_ends_sentences_in_its_own_way() {
    let verses = "sa rājā vanaṃ gatvā |\nmṛgān dadarśa bhārata ||\nbhīmaḥ uvāca |\nahaṃ gacchāmi nagaram ||";
    let last_words = |detector| {
        let text = succeed(&["read", "--detector", detector], verses);
        Vec::from_iter(text.split(' ').filter_map(|word| word.strip_suffix('.'))).join(" ")
    };
    assert_eq!(last_words("danda"), "gatvā bhārata uvāca nagaram");
    assert_eq!(last_words("double-danda"), "bhārata nagaram");
    assert_eq!(last_words("crf"), "bhārata uvāca nagaram");
    let lines = bare("sa vanam gatvā |\nmṛgān dadarśa ||");
    for (detector, sentences) in [("danda", 2), ("double-danda", 1)] {
        assert_eq!(
            succeed(&["punctuate", "--detector", detector], &lines).matches("# sent_id").count(),
            sentences
        );
    }
    let message = fail(&["read", "--detector", "hmm"], verses, 2);
    assert!(message.contains("choose one of bilstm, crf, danda, double-danda"), "{message}");
}

#[test]
fn evaluate_prints_scores_and_plots_several_files() {
    let gold = file("evaluate/gold.conllu", &bare(&"a b\nc d\n".repeat(5)));
    let joined = file("evaluate/joined.conllu", &bare(&"a b c d\n".repeat(5)));
    let plots = gold.replace("gold.conllu", "plots");
    std::fs::remove_dir_all(&plots).ok();
    let text = succeed(&["evaluate", &gold, &joined, &gold, "--plots", &plots], "");
    let recalls = text.lines().filter_map(|line| line.strip_prefix("boundary_recall")).map(str::trim);
    assert_eq!(Vec::from_iter(recalls), ["50.00", "100.00"]);
    let svg = std::fs::read_to_string(format!("{plots}/sentences-by-length.svg")).unwrap();
    assert!(svg.contains(">joined</text>") && svg.contains(">gold</text>"), "{svg}");
    assert!(succeed(&["evaluate", &gold, &joined, "--to", "json"], "").contains(r#""boundary":66.67"#));
    assert!(fail(&["evaluate", &gold, "-"], "a b", 1).starts_with("anvaya: standard input: line 1"));
    assert!(fail(&["evaluate", &gold, &gold, "--plots", &gold], "", 1).contains("cannot write the plots"));
}

#[test]
fn conllu_has_ranges_spans_glosses_and_one_tree_a_sentence() {
    let conllu = succeed(&["read", "--to", "conllu"], VERSE);
    assert!(conllu.starts_with("# newdoc id = stdin\n# sent_id = stdin-1\n"), "{conllu}");
    assert!(conllu.contains("\tcaiva\t_\t_\t"), "{conllu}");
    let said = rows(&conllu).into_iter().find(|row| row[2] == "vac").unwrap();
    let (start, end) = misc(&said, "Span").unwrap().split_once('-').unwrap();
    assert_eq!(&VERSE[start.parse().unwrap()..end.parse().unwrap()], "uvāca");
    assert!(misc(&said, "Gloss").unwrap().contains("say"));
    for block in conllu.split_terminator("\n\n") {
        assert_eq!(column(block, 6).iter().filter(|&&head| head == "0").count(), 1, "{block}");
        let words: Vec<_> = rows(block).into_iter().filter(|row| row[3] != "PUNCT").collect();
        let mut places: Vec<usize> =
            words.iter().map(|row| misc(row, "Anvaya").unwrap().parse().unwrap()).collect();
        places.sort_unstable();
        assert_eq!(places, (1..=words.len()).collect::<Vec<_>>(), "{block}");
    }
}

#[test]
fn json_has_the_source_metre_and_verbs() {
    let doc: serde_json::Value = serde_json::from_str(&succeed(&["read", "--to", "json"], VERSE)).unwrap();
    assert_eq!((doc["name"].as_str(), doc["source"].as_str()), (Some("stdin"), Some(VERSE)));
    assert!(doc["lines"][0]["metre"].is_null());
    assert_eq!(doc["lines"][1]["metre"]["name"], "śloka");
    let said = &doc["sentences"][0]["words"][1]["verb"];
    assert_eq!([&said["root"], &said["tense"], &said["pada"]], ["vac", "perfect", "parasmaipada"]);
}

#[test]
fn a_named_scheme_is_read_as_such() {
    let conllu = succeed(&["read", "--from", "slp1", "--to", "conllu"], "kfzRa uvAca");
    assert_eq!(column(&conllu, 2), ["kṛṣṇa", "vac"]);
    assert!(fail(&["read", "--from", "klingon"], VERSE, 2).contains("devanagari"));
    assert!(fail(&["read", "--to", "json", "--script", "devanagari"], VERSE, 2).contains("always in IAST"));
}

#[test]
fn files_keep_their_order_and_a_bad_one_is_passed_over() {
    let files = [
        file("long.txt", &VERSE.repeat(10)),
        file("empty.txt", ""),
        file("short.txt", VERSE),
        "no-such-file.txt".to_owned(),
        file("other/short.txt", VERSE),
    ];
    let output = command(&["read", "--to", "conllu"]).args(&files).output().unwrap();
    let (conllu, errors) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    let ids: Vec<_> = conllu.lines().filter_map(|line| line.strip_prefix("# newdoc id = ")).collect();
    assert_eq!(ids, ["long", "short", "short.2"]);
    let errors: Vec<_> = errors.lines().collect();
    assert!(
        matches!(errors[..], [a, b] if a.contains("empty.txt: the text is empty") && b.contains(&files[3]))
    );
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn the_output_is_the_same_on_any_number_of_cores() {
    let on = |cores: &str, args: &[&str]| {
        let output = command(args).env("RAYON_NUM_THREADS", cores).output().unwrap();
        assert!(output.status.success() && !output.stdout.is_empty());
        String::from_utf8(output.stdout).unwrap()
    };
    let text = file("cores/chapters.txt", &include_str!("../www/bench/gita-12.txt").repeat(6));
    let conllu = file("cores/chapters.conllu", &on("1", &["read", "--to", "conllu", &text]));
    for args in
        [&["read", "--to", "json", &text][..], &["punctuate", &conllu], &["parse", "--retag", &conllu]]
    {
        assert!(on("1", args) == on("3", args), "{args:?}");
    }
}

#[test]
fn an_input_over_the_limit_is_refused_without_being_read_to_its_end() {
    let path = file("huge.txt", "");
    let huge = std::fs::File::options().write(true).open(&path).unwrap();
    huge.set_len(anvaya::MAX_INPUT_BYTES as u64 + 1).unwrap();
    for task in ["read", "punctuate"] {
        assert!(fail(&[task, &path], "", 1).contains("over the limit of 32 MB"));
    }
    std::fs::remove_file(path).unwrap();

    let mut child = command(&["read"]).spawn().unwrap();
    let mut endless = child.stdin.take().unwrap();
    let verses = VERSE.repeat(1000);
    let refused = (0..1000).any(|_| endless.write_all(verses.as_bytes()).is_err());
    drop(endless);
    let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(refused && errors.contains("over the limit of 32 MB"), "{errors}");
}

#[test]
fn a_notice_goes_to_standard_error_and_is_no_failure() {
    let words = ["rāmaḥ"; 201].join(" ");
    for (task, input) in [("read", &words), ("punctuate", &bare(&words))] {
        let output = run(&[task, "--detector", "double-danda", "--from", "iast", "--to", "text"], input);
        let notice =
            "anvaya: standard input: A sentence of over 200 words was cut where it most likely ends.\n";
        assert_eq!(
            (output.status.code(), String::from_utf8(output.stderr).unwrap()),
            (Some(0), notice.into())
        );
        assert_eq!(String::from_utf8(output.stdout).unwrap().matches("rāmaḥ").count(), 201);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(&["read", "-", &file("piped.txt", VERSE)]).spawn().unwrap();
    // Nothing can be printed before the first input is given, so the pipe is closed by then.
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(VERSE.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    let too_long = bare(&["ca"; 1001].join(" "));
    let cases: [(&str, &[u8], &str); 7] = [
        ("read", b" \n", "the text is empty"),
        ("read", b"The quick brown fox jumps over the lazy dog.", "no Sanskrit"),
        ("read", b"r\xe2ma", "not UTF-8"),
        ("parse", b"", "the text is empty"),
        ("parse", VERSE.as_bytes(), "line 1: a CoNLL-U row has 10 columns"),
        ("punctuate", b"# text = ca\n1\tca\n", "line 2: a CoNLL-U row has 10 columns"),
        ("parse", too_long.as_bytes(), "1001 words, but the limit is 1000"),
    ];
    for (task, input, cause) in cases {
        let message = fail(&[task], input, 1);
        assert!(message.starts_with("anvaya: standard input: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn parse_changes_only_the_tree_unless_it_retags() {
    let given = "# newdoc id = gita\n# sent_id = 7\n# text = rājā gacchati\n# note = kept
1\trājā\tLEMMA\tNOUN\tnomsgm\tCase=Nom|Gender=Masc|Number=Sing\t_\t_\t_\tMine=1
2\tgacchati\tgam\tVERB\t_\tMood=Ind|Number=Sing|Person=3|Tense=Pres\t_\t_\t_\tGloss=walks\n";
    let parsed = succeed(&["parse"], given);
    assert!(
        parsed.starts_with("# newdoc id = gita\n# sent_id = 7\n# text = rājā gacchati\n# note = kept\n1\t")
    );
    for kept in 0..6 {
        assert_eq!(column(&parsed, kept), column(given, kept));
    }
    assert_eq!(column(&parsed, 7), ["nsubj", "root"]);
    assert_eq!(column(&parsed, 9), ["Mine=1|Anvaya=1", "Gloss=walks|Anvaya=2"]);
    assert_eq!(column(&succeed(&["parse", "--retag"], given), 2), ["rājan", "gam"]);
}

#[test]
fn devanagari_forms_get_the_same_analysis() {
    let iast = succeed(&["parse", "--retag"], &bare("rājā vanam gacchati |"));
    let devanagari = bare("राजा वनम् गच्छति ।");
    assert_eq!(succeed(&["parse", "--retag", "--script", "iast"], &devanagari), iast);
    assert_eq!(column(&succeed(&["parse", "--retag"], &devanagari), 2)[..3], ["राजन्", "वन", "गम्"]);
}

#[test]
fn punctuate_regroups_lines_into_sentences() {
    let lines = "dhṛtarāṣṭraḥ uvāca |\nsamavetāḥ yuyutsavaḥ māmakāḥ |\npāṇḍavāḥ ca kim akurvata saṃjaya ||";
    let tagged = succeed(&["parse", "--retag"], &bare(lines));
    let sentences = succeed(&["punctuate"], &tagged);
    assert_eq!(column(&sentences, 1), column(&tagged, 1));
    for block in sentences.split_terminator("\n\n") {
        let last = rows(block).into_iter().rfind(|row| row[3] != "PUNCT").unwrap();
        assert_eq!(misc(&last, "Punctuation"), Some("fullStop"), "{block}");
    }
    assert!(sentences.contains("# text = dhṛtarāṣṭraḥ uvāca |\n"), "{sentences}");
}

#[test]
fn html_and_tei_are_one_file_however_many_go_in() {
    let (first, second) = (file("markup/a.txt", VERSE), file("markup/b.txt", "rāmo vanaṃ gacchati ||"));
    let conllu = file("markup/a.conllu", &succeed(&["read", "--to", "conllu"], VERSE));
    let counts = |args: &[&str], tags: [&str; 3]| {
        let written = succeed(args, "");
        tags.map(|tag| written.matches(tag).count())
    };
    let (html, tei) = (["<html", "<article>", "</html>"], ["<teiCorpus", "<TEI ", "</teiCorpus>"]);
    assert_eq!(counts(&["read", "--to", "html", &first], html), [1, 1, 1]);
    assert_eq!(counts(&["read", "--to", "html", &first, &second], html), [1, 2, 1]);
    assert_eq!(counts(&["read", "--to", "tei", &first], tei), [0, 1, 0]);
    assert_eq!(counts(&["read", "--to", "tei", &first, &second], tei), [1, 2, 1]);
    let same_document_twice = ["parse", "--to", "tei", &conllu, &conllu];
    assert_eq!(counts(&same_document_twice, ["<TEI ", "id=\"s.a-stdin.1\"", "</teiCorpus>"]), [2, 1, 1]);
}
