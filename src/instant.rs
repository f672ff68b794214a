//! The monotonic clock. The standard library has none in WebAssembly, so there the time comes from
//! a function that the JavaScript host provides.

#[cfg(target_family = "wasm")]
pub use hosted::Instant;
#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod hosted {
    use std::ops::{Add, Sub};
    use std::time::Duration;

    // SAFETY: the host's function takes nothing, and touches no memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }

    /// A moment, as the time since the host started.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((milliseconds() * 1000.0) as u64))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now() - *self
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, later: Duration) -> Self {
            Self(self.0.saturating_add(later))
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}
