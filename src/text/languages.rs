//! Words that give away the languages in which Sanskrit is translated and explained.
//!
//! Those that are also Sanskrit in some scheme are left out: *me*, *so*, *no*, *we* (*te* in WX), का, के.

use std::collections::HashSet;
use std::sync::LazyLock;

const ENGLISH: &str = "the of and to in is it that this these those was were be been by for from with without as at \
    on or not but if you your my our their they them she his him who whom which what when where why how shall will \
    would should have has had all there then than said says spoke speaks replied continued into upon about one two three lord king \
    son god page chapter book part verse verses text canto section translation purport meaning commentary synonyms \
    note notes home next previous search menu contents index copyright www http https com org pdf sanskrit english \
    hindi hello world long vocalic velar palatal retroflex anusvara visarga underbar";
const EUROPEAN: &str = "der die das und ist nicht ein les des est une que qui dans";
const HINDI: &str = "है हैं हूँ हूं में मैं और नहीं यह वह की से ने कि जो तो भी इस उस इन उन लिए लिये था थे थी हुए हुआ हुई गया \
    गये करता करते करने करना किया अपने क्या कहा कहते बोला बोले वाले वाला तुम मुझे मेरे उसके उनके इसके भावार्थ शब्दार्थ अनुवाद \
    hai hain mein aur nahin liye";
/// The furniture of the Sanskrit Wikisource.
const WIKI: &str = "सम्पाद्यताम् विकिस्रोतः विकिस्रोतस्";
/// Marathi, Nepali, Gujarati, Bengali, Kannada, Telugu and Malayalam.
const OTHER_INDIAN: &str = "आहे आहेत आणि नाही छन् પણ છે અને નથી এবং করে আমি এই ಮತ್ತು ಎಂದು ಈ మరియు అని ఈ ഒരു എന്ന ഈ";

static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    [ENGLISH, EUROPEAN, HINDI, OTHER_INDIAN, WIKI].into_iter().flat_map(str::split_whitespace).collect()
});

/// Hindi words that are Sanskrit too, and so count only where nothing else looks like Sanskrit.
const SHARED: &str = "का के को पर ही हो हे कर एक तू सब तब जब अब आप वे यही मत द्वारा";
/// Hindi's plurals and participles.
const HINDI_ENDINGS: [&str; 8] = ["ों", "ें", "ाकर", "ाओ", "ाई", "िए", "ाए", "ाएँ"];

/// How many of a text's words belong to another language, less a little for each that has an ending
/// which only Sanskrit has.
pub(super) fn telltales(text: &str) -> f32 {
    let words = || text.split(|c: char| c.is_whitespace() || ",;!?()—–“”".contains(c));
    let inflected = words()
        .filter(|word| {
            word.ends_with(['ḥ', 'ṃ', 'ः', '्', 'ঃ', 'ઃ', 'ః', 'ಃ', 'ഃ'])
                || word.contains(['ऽ', 'ঽ', 'ઽ', 'ఽ', 'ಽ', 'ഽ'])
        })
        .count();
    let weight = |word: &str| {
        let word = word.trim_end_matches(':');
        if is_listed(word) || HINDI_ENDINGS.iter().any(|ending| word.ends_with(ending)) {
            1.0
        } else if inflected == 0 && !word.is_ascii() && SHARED.split(' ').any(|shared| shared == word) {
            0.5
        } else {
            0.0
        }
    };
    let nothing_else = f32::from(u8::from(is_listed(text)));
    words().map(weight).sum::<f32>() + nothing_else - 0.2 * inflected as f32
}

/// Only a first capital, or all of a long word, is lowered: other capitals are letters of some scheme.
fn is_listed(word: &str) -> bool {
    let mut rest = word.chars();
    let capitalised = rest.next().is_some_and(|c| c.is_ascii_uppercase())
        && (rest.clone().all(|c| c.is_ascii_lowercase())
            || word.len() > 3 && rest.all(|c| c.is_ascii_uppercase()));
    if capitalised { WORDS.contains(word.to_ascii_lowercase().as_str()) } else { WORDS.contains(word) }
}
