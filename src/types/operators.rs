//! Operators for the types that wrap one number, such as `Bitboard` and `Depth`.

/// Implements an operator and its assigning form for `$type`, by applying it to the wrapped number.
/// The last argument names the right operand, and says which number it stands for.
macro_rules! operator {
    (
        $type:ident $operator:tt, $name:ident::$method:ident, $assign:ident::$assign_method:ident,
        |$other:ident: $other_type:ty| $number:expr
    ) => {
        impl std::ops::$name<$other_type> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $other_type) -> Self {
                Self(self.0 $operator $number)
            }
        }

        impl std::ops::$assign<$other_type> for $type {
            #[inline(always)]
            fn $assign_method(&mut self, other: $other_type) {
                *self = *self $operator other;
            }
        }
    };
}
pub(crate) use operator;
