//! The macros that bindings.rs is written in. Each also records what it declares, for the test
//! that compares the bindings with the headers.

macro_rules! constants {
    ($($name:ident: $kind:ty = $value:expr;)*) => {
        $(pub const $name: $kind = $value;)*

        #[cfg(test)]
        pub(crate) const CONSTANTS: &[(&str, u64)] = &[$((stringify!($name), $name as u64)),*];
    };
}

macro_rules! opaque {
    ($($name:ident;)*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0], std::marker::PhantomData<*mut u8>);
    )*};
}

macro_rules! structs {
    ($($name:ident { $($member:ident: $kind:ty,)* })*) => {
        $(
            /// Later releases may append members, so start from `default()`, which is all zeros.
            #[repr(C)]
            #[derive(Clone, Copy, Debug)]
            pub struct $name {
                $(pub $member: $kind,)*
            }

            impl Default for $name {
                fn default() -> Self {
                    // SAFETY: every member is made of integers, raw pointers or optional functions.
                    unsafe { std::mem::zeroed() }
                }
            }
        )*

        #[cfg(test)]
        pub(crate) const STRUCTS: &[crate::header_test::Layout] = &[$(crate::header_test::Layout {
            name: stringify!($name),
            size: size_of::<$name>(),
            members: &[
                $((stringify!($member), stringify!($kind), std::mem::offset_of!($name, $member))),*
            ],
        }),*];
    };
}

macro_rules! library {
    ($library:ident $(linking $file:literal)? { $($functions:tt)* }) => {
        library!(@table $library { $($functions)* });
        library!(@link $library $($file)? { $($functions)* });
    };
    (@table $library:ident { $(fn $name:ident($($parameters:tt)*) $(-> $result:ty)?;)* }) => {
        /// The functions of a library.
        #[non_exhaustive]
        pub struct $library {
            $(pub $name: unsafe extern "C" fn($($parameters)*) $(-> $result)?,)*
        }

        impl $library {
            #[cfg_attr(feature = "link", allow(dead_code))]
            #[allow(clippy::missing_transmute_annotations)] // each member has its own type
            pub(crate) fn bind(loaded: &crate::load::Loaded) -> Result<Self, crate::LoadError> {
                // SAFETY: each symbol is a function of the type that its header gives it.
                unsafe {
                    Ok(Self { $($name: std::mem::transmute(loaded.symbol(stringify!($name))?),)* })
                }
            }

            #[cfg(test)]
            pub(crate) const FUNCTIONS: &[(&str, &str)] =
                &[$((stringify!($name), stringify!(fn($($parameters)*) $(-> $result)?))),*];
        }
    };
    (@link $library:ident $file:literal {
        $(fn $name:ident($($parameters:tt)*) $(-> $result:ty)?;)*
    }) => {
        #[cfg(feature = "link")]
        #[link(name = $file)]
        unsafe extern "C" {
            $(fn $name($($parameters)*) $(-> $result)?;)*
        }

        #[cfg(feature = "link")]
        impl $library {
            pub(crate) const LINKED: Self = Self { $($name,)* };
        }
    };
    (@link $library:ident $functions:tt) => {};
}
