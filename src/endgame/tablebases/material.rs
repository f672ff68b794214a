//! The material of a Syzygy table, as in the file name `KRPvKR`.

use crate::types::Role;
use std::cmp::Reverse;
use std::fmt;

/// The most men that a Syzygy table has.
const MAX_MEN: usize = 7;

/// The pieces of both sides in a canonical order. Each side is sorted from king to pawn. The side
/// with more pieces comes first, or with equal numbers the side with the better ones.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material([Vec<Role>; 2]);

impl Material {
    pub(super) fn new(mut sides: [Vec<Role>; 2]) -> Self {
        for side in &mut sides {
            side.sort_by_key(|&role| Reverse(role));
        }
        sides.sort_by_key(|side| Reverse((side.len(), side.clone())));
        Self(sides)
    }

    /// Reads a name such as `KRPvKR`.
    pub(super) fn from_name(name: &str) -> Option<Self> {
        let side = |letters: &str| {
            let role = |letter| "KQRBNP".contains(letter).then(|| Role::from_letter(letter))?;
            let roles: Vec<Role> = letters.chars().map(role).collect::<Option<_>>()?;
            (letters.matches('K').count() == 1).then_some(roles)
        };
        let (first, second) = name.split_once('v')?;
        let material = Self::new([side(first)?, side(second)?]);
        (3..=MAX_MEN).contains(&material.men()).then_some(material)
    }

    /// The material of every table with at most `men` pieces, those with the fewest pieces first.
    pub(super) fn all(men: usize) -> Vec<Self> {
        let mut all = Vec::new();
        let mut level = vec![Self([vec![Role::King], vec![Role::King]])];
        for _ in 2..men {
            level = level.iter().flat_map(Self::with_one_more).collect();
            level.sort();
            level.dedup();
            all.extend_from_slice(&level);
        }
        all
    }

    fn with_one_more(&self) -> impl Iterator<Item = Self> {
        let roles = Role::ALL.into_iter().filter(|&role| role != Role::King);
        roles.flat_map(move |role| {
            [0, 1].map(|side| {
                let mut sides = self.0.clone();
                sides[side].push(role);
                Self::new(sides)
            })
        })
    }

    pub(super) fn men(&self) -> usize {
        self.0[0].len() + self.0[1].len()
    }

    pub(super) fn sides_with_pawns(&self) -> usize {
        self.0.iter().filter(|side| side.contains(&Role::Pawn)).count()
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.0[0] == self.0[1]
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.0.each_ref().map(|side| {
            side.iter().map(|role| role.letter().to_ascii_uppercase()).collect::<String>()
        });
        write!(f, "{first}v{second}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_sets_have_the_published_sizes() {
        assert_eq!([3, 4, 5, 6, 7].map(|men| Material::all(men).len()), [5, 35, 145, 510, 1_511]);
    }

    #[test]
    fn names_are_read_in_any_order_and_written_in_one() {
        assert_eq!(Material::from_name("KQvKPR").unwrap().to_string(), "KRPvKQ");
        for name in ["", "KvK", "KQK", "kqvk", "KKvK", "QvKR", "KQvKvK", "KPPPPvKPP"] {
            assert!(Material::from_name(name).is_none(), "{name}");
        }
    }
}
