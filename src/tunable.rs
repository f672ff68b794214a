//! Numbers that are constants in a normal build, and UCI options with the feature `tune`.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A tunable number, which a UCI option can change while the program runs.
#[cfg(feature = "tune")]
#[derive(Debug)]
pub struct Parameter {
    /// The name of its UCI option.
    pub name: &'static str,
    /// The value that a normal build has.
    pub default: i32,
    /// The lowest sensible value.
    pub min: i32,
    /// The highest sensible value.
    pub max: i32,
    pub(crate) value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Parameter {
    /// The current value.
    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    /// Sets the value, clamped to the range from `min` to `max`.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.min, self.max), Relaxed);
    }
}

/// For each `name = default, min..=max;`, declares a function `name()` that returns the value. A doc
/// comment before the line becomes that of the function.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal, $min:literal..=$max:literal;)*) => {
        $(
            const _: () = assert!($min <= $default && $default <= $max);

            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.get();
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            use std::sync::atomic::AtomicI32;
            use $crate::tunable::Parameter;
            $(pub static $name: Parameter = Parameter {
                name: stringify!($name),
                default: $default,
                min: $min,
                max: $max,
                value: AtomicI32::new($default),
            };)*
        }

        /// Every parameter that this module declares.
        #[cfg(feature = "tune")]
        pub static ALL: &[&$crate::tunable::Parameter] = &[$(&values::$name),*];
    };
}
pub(crate) use parameters;
