//! Numeric annotation glyphs, and the signs that people write for them.

/// A numeric annotation glyph of PGN, `$N`. Signs such as `!?` and `±` are read as their glyphs.
///
/// ```
/// # use ravelin::Glyph;
/// assert_eq!(Glyph::BLUNDER, Glyph(4));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Glyph(pub u8);

impl Glyph {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const INACCURACY: Self = Self(6);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `??`
    pub const BLUNDER: Self = Self(4);

    /// The move suffixes that stand for the glyphs `$1` to `$6`.
    const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The glyph as a move suffix such as `!?`, if it is one of `$1` to `$6`.
    ///
    /// ```
    /// # use ravelin::Glyph;
    /// assert_eq!(Glyph::BLUNDER.suffix(), Some("??"));
    /// ```
    pub fn suffix(self) -> Option<&'static str> {
        Self::SUFFIXES.get(usize::from(self.0).checked_sub(1)?).copied()
    }

    pub(super) fn from_suffix(suffix: &[u8]) -> Option<Self> {
        let index = Self::SUFFIXES.iter().position(|it| it.as_bytes() == suffix)?;
        Some(Self(1 + index as u8))
    }

    /// Reads a Chess Informant symbol: in Unicode, in ASCII, or as the character that stands for it
    /// in ChessBase's font.
    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        Some(Self(match symbol {
            "‼" => 3,
            "⁇" => 4,
            "⁉" => 5,
            "⁈" => 6,
            "□" | "◻" | "™" => 7,
            "=" | "==" => 10,
            "∞" | "~" | "~~" | "÷" => 13,
            "+=" | "+/=" | "⩲" | "²" => 14,
            "=+" | "=/+" | "-=" | "=/-" | "-/=" | "⩱" | "³" => 15,
            "+/-" | "±" => 16,
            "-/+" | "∓" | "µ" => 17,
            "+-" => 18,
            "-+" => 19,
            "+--" | "++-" | "++--" => 20,
            "--+" | "--++" => 21,
            "⨀" | "⊙" => 22,
            "○" => 26,
            "⟳" | "↑↑" => 32,
            "↑" => 36,
            "→" | "->" => 40,
            "=/∞" | "=∞" | "∞=" | "∞/=" | "=/~" | "~/=" | "~=" | "⯹" | "©" => 44,
            "⇆" | "⇄" | "<=>" => 132,
            "⊕" | "⨁" => 138,
            "∆" | "Δ" | "△" => 140,
            "∇" => 141,
            "⌓" | "≥" | ">=" | "¹" => 142,
            "≤" | "<=" => 143,
            "RR" => 145,
            "N" | "TN" => 146,
            "D" => 201,
            _ => return Self::from_suffix(symbol.as_bytes()),
        }))
    }
}
