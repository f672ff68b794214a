//! A person's name as games spell it, and which spellings can be one person's.

use deunicode::deunicode_char;

/// Words that tell a parent from a child.
const GENERATIONS: [&str; 6] = ["jr", "sr", "jun", "sen", "ii", "iii"];

/// A word of a name, in small letters and without accents.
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

    /// Whether the two are the same but for a slip, or for the way in which an accent is written.
    fn is_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.text.chars().count());
        let slips = usize::from(own.min(others) > 3);
        !self.is_initial
            && own.abs_diff(others) <= slips
            && strsim::osa_distance(&self.text, &other.text) <= slips
    }
}

/// A character in small Latin letters. Scripts without an alphabet stay, as many names sound alike.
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
    /// No name is longer, and comparing longer texts would be slow.
    const LONGEST: usize = 200;

    pub fn new(text: &str) -> Self {
        let text: String = text.chars().take(Self::LONGEST).collect();
        let words = NameWord::all_of(&text);
        let before_comma = text.split_once(',').map(|(surname, _)| NameWord::all_of(surname));
        let full = words.iter().take_while(|it| !it.is_initial).count();
        let (surname, is_surname_known) = match before_comma.filter(|it| !it.is_empty()) {
            Some(surname) => (surname, true),
            // `Van Wely L`
            None if (1..words.len()).contains(&full) && words[words.len() - 1].is_initial => {
                (words[..full].to_vec(), true)
            }
            None => (Vec::from_iter(words.last().cloned()), full < words.len()),
        };
        Self { words, surname, is_surname_known }
    }

    /// How much of a person's name this spells out.
    pub fn fullness(&self) -> (usize, bool) {
        (self.words.iter().map(|it| it.text.len()).sum(), self.is_surname_known)
    }

    /// Whether the two have the same words, and do not differ on which is the surname.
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

    /// The given names, if the name can have this surname.
    fn given_names(&self, surname: &[NameWord]) -> Option<&[NameWord]> {
        if self.is_surname_known && self.surname != surname {
            return None;
        }
        self.words.strip_prefix(surname).or_else(|| self.words.strip_suffix(surname))
    }
}
