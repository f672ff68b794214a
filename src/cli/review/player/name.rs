//! Parses a person's name, and decides which spellings can belong to the same person.

use deunicode::deunicode_char;

/// Suffixes such as "Jr." that distinguish a child from a parent of the same name.
const GENERATIONS: [&str; 6] = ["jr", "sr", "jun", "sen", "ii", "iii"];

/// One word of a name, in lower case and without accents.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
struct NameWord {
    text: String,
    is_initial: bool,
}

impl NameWord {
    fn all_of(text: &str) -> Vec<Self> {
        let is_gap = |it: char| it.is_whitespace() || ",.-‐‑–".contains(it);
        text.split(is_gap).map(Self::new).filter(|it| !it.text.is_empty()).collect()
    }

    fn new(word: &str) -> Self {
        let letters: Vec<char> = word.chars().filter(|&it| !fold(it).is_empty()).collect();
        let is_initial = matches!(letters[..], [it] if it.is_uppercase() || it.is_lowercase());
        Self { text: letters.into_iter().map(fold).collect(), is_initial }
    }

    /// Whether `other` is this word or its initial.
    fn covers(&self, other: &Self) -> bool {
        self == other || other.is_initial && self.text.starts_with(&other.text)
    }

    /// Whether the two words are equal, or differ by one typing error if both have more than three
    /// letters. This also matches `Muller` with `Mueller`. An initial is like no other word.
    fn is_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.text.chars().count());
        let slips = usize::from(own.min(others) > 3);
        !self.is_initial
            && own.abs_diff(others) <= slips
            && strsim::osa_distance(&self.text, &other.text) <= slips
    }
}

/// Transliterates a Latin, Greek or Cyrillic character to lower-case ASCII. Other scripts, such as
/// Chinese, are kept as they are, because many different names would get the same transliteration.
fn fold(character: char) -> String {
    let is_alphabet = matches!(character, ..'\u{530}' | '\u{1e00}'..'\u{2070}');
    match deunicode_char(character).filter(|_| is_alphabet) {
        Some(plain) => plain.to_lowercase().replace(['\'', '`'], ""),
        None => character.to_lowercase().collect(),
    }
}

/// A name, divided into its surname and its given names.
#[derive(Debug)]
pub(super) struct Name {
    /// All words, in the order in which they are written.
    words: Vec<NameWord>,
    surname: Vec<NameWord>,
    /// Whether a comma or an initial shows the surname. Otherwise it is taken to be the last word.
    is_surname_known: bool,
}

impl Name {
    /// Only this many characters of a name are used. No real name is longer, and comparing longer
    /// texts would be slow.
    const LONGEST: usize = 200;

    pub fn new(text: &str) -> Self {
        let text: String = text.chars().take(Self::LONGEST).collect();
        let words = NameWord::all_of(&text);
        let before_comma = text.split_once(',').map(|(surname, _)| NameWord::all_of(surname));
        let full = words.iter().take_while(|it| !it.is_initial).count();
        let (surname, is_surname_known) = match before_comma.filter(|it| !it.is_empty()) {
            Some(surname) => (surname, true),
            // Full words followed by initials, as in `Van Wely L`: the full words are the surname.
            None if (1..words.len()).contains(&full) && words[words.len() - 1].is_initial => {
                (words[..full].to_vec(), true)
            }
            None => (Vec::from_iter(words.last().cloned()), full < words.len()),
        };
        Self { words, surname, is_surname_known }
    }

    /// A sort key that is greater for a more complete spelling.
    pub fn fullness(&self) -> (usize, bool) {
        (self.words.iter().map(|it| it.text.len()).sum(), self.is_surname_known)
    }

    /// Whether both names have the same words, in any order, and do not disagree about which is the
    /// surname.
    pub fn is_same(&self, other: &Self) -> bool {
        let sorted = |name: &Self| {
            let mut words = name.words.clone();
            words.sort();
            words
        };
        self.words.len() == other.words.len()
            && !(self.is_surname_known && other.is_surname_known && self.surname != other.surname)
            && sorted(self) == sorted(other)
    }

    /// Whether `short` is this name, or this name with given names cut to initials or left out.
    pub fn covers(&self, short: &Self) -> bool {
        let known = [self, short].into_iter().find(|it| it.is_surname_known);
        let surname = &known.unwrap_or(self).surname;
        let is_shortened = || {
            let (given, shorter) = (self.given_names(surname)?, short.given_names(surname)?);
            let (kept, left_out) = given.split_at_checked(shorter.len())?;
            let tells_apart = |it: &NameWord| {
                GENERATIONS.contains(&&*it.text) || it.text.contains(|it: char| it.is_numeric())
            };
            let is_kept = kept.iter().zip(shorter).all(|(long, short)| long.covers(short));
            Some(is_kept && !left_out.iter().any(tells_apart))
        };
        self.is_same(short) || is_shortened() == Some(true)
    }

    /// Whether each word of `part` is a word of this name.
    pub fn contains(&self, part: &Self) -> bool {
        let is_given_as_surname = self.is_surname_known
            && part.is_surname_known
            && !part.surname.iter().all(|it| self.surname.contains(it));
        !part.words.is_empty()
            && !is_given_as_surname
            && part.words.iter().all(|it| self.words.contains(it))
    }

    /// Whether `other` may be another spelling of this name, or a relative's.
    pub fn is_near(&self, other: &Self) -> bool {
        let has_surname_of = |name: &Self, other: &Self| {
            let last = other.surname.last();
            last.is_some_and(|last| name.words.iter().any(|it| it.is_like(last)))
        };
        let has_all_words =
            || self.words.iter().all(|own| other.words.iter().any(|it| it.is_like(own)));
        has_surname_of(self, other)
            || has_surname_of(other, self)
            || !self.words.is_empty() && has_all_words()
    }

    /// The given names that remain if `surname` is taken as this name's surname. Returns `None` if
    /// it cannot be the surname.
    fn given_names(&self, surname: &[NameWord]) -> Option<&[NameWord]> {
        if self.is_surname_known && self.surname != surname {
            return None;
        }
        self.words.strip_prefix(surname).or_else(|| self.words.strip_suffix(surname))
    }
}
