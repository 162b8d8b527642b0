use crate::context::library;
use crate::error::{call, expect_bytes, text};
use crate::options::Options;
use crate::{Context, Error, Plain, Result, Stream, sys};
use std::ffi::{CStr, CString, c_void};
use std::ptr;
use std::sync::Arc;

/// Where a member of `gft_plan_options` lies.
macro_rules! offset {
    ($member:ident) => {
        std::mem::offset_of!(crate::sys::gft_plan_options, $member)
    };
}

/// Declares an operation's type and its builder, without their options and launches.
macro_rules! plan_type {
    ($(#[$about:meta])* $name:ident, $builder:ident, $operation:literal) => {
        $(#[$about])*
        #[derive(Clone, Debug)]
        pub struct $name(crate::Plan);

        impl $name {
            /// Starts to describe a plan.
            pub fn builder<'a>() -> $builder<'a> {
                $builder { options: crate::options::Options::new::<crate::sys::gft_plan_options>() }
            }
        }

        impl std::ops::Deref for $name {
            type Target = crate::Plan;

            fn deref(&self) -> &crate::Plan {
                &self.0
            }
        }

        #[doc = concat!("The options of a plan [`struct@", stringify!($name), "`].")]
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $builder<'a> {
            options: crate::options::Options<'a>,
        }

        impl $builder<'_> {
            /// Makes the plan. A tuned one loads from the database. Any other is compiled, checked
            /// and cached, which can take seconds.
            pub fn build(&self, context: &crate::Context) -> crate::Result<$name> {
                crate::Plan::new(context, $operation, &self.options).map($name)
            }
        }
    };
}

/// One operation's kernels, loaded and ready to launch. Each type in [`operations`](crate::operations)
/// dereferences to one. Clones share the kernels, and dropping the last waits for every stream.
#[derive(Clone, Debug)]
pub struct Plan(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    raw: *mut sys::gft_plan,
    numbers: Vec<u64>,
    context: Context,
}

// SAFETY: a plan is immutable, and any number of threads may launch it.
unsafe impl Send for Loaded {}
// SAFETY: likewise.
unsafe impl Sync for Loaded {}

impl Drop for Loaded {
    fn drop(&mut self) {
        if self.context.synchronize().is_ok() {
            // SAFETY: its launches have finished, and its provers have held clones of it.
            unsafe { (library().gft_plan_free)(self.raw) }
        }
    }
}

type BinaryFunction = unsafe extern "C" fn(
    *const sys::gft_plan,
    *mut c_void,
    *const c_void,
    *const c_void,
    *mut sys::gft_error,
) -> sys::gft_status;

impl Plan {
    pub(crate) fn new(context: &Context, operation: &CStr, options: &Options) -> Result<Self> {
        let (mut raw, given) = (ptr::null_mut(), options.raw()?);
        // SAFETY: the options outlive the call, and the plan keeps no pointer into them.
        call(|error| unsafe {
            (library().gft_plan_create)(
                &mut raw,
                context.as_raw(),
                operation.as_ptr(),
                given,
                error,
            )
        })?;
        Ok(Self(Arc::new(Loaded { raw, numbers: options.numbers(), context: context.clone() })))
    }

    /// The plan of a kernel of your own that `gftune tune NAME.lua` has put in the database.
    /// [`launch`](Self::launch) runs it. Without a `field`, it takes the default.
    pub fn own_kernel(context: &Context, name: &str, field: Option<&str>) -> Result<Self> {
        let operation = CString::new(format!("kernel:{name}"))
            .map_err(|_| Error::argument(format!("{name:?} has a NUL in it: take that out")))?;
        let mut options = Options::new::<sys::gft_plan_options>();
        if let Some(field) = field {
            options.text(offset!(field), field);
        }
        Self::new(context, &operation, &options)
    }

    /// The handle, for the functions of [`sys`].
    pub fn as_raw(&self) -> *const sys::gft_plan {
        self.0.raw
    }

    /// What the builder was given for a number or a switch, or else zero.
    pub(crate) fn option(&self, offset: usize) -> u64 {
        self.0.numbers[offset / 8]
    }

    pub(crate) fn check(&self, stream: &Stream) -> Result<()> {
        if *stream.context() != self.0.context {
            return Err(Error::argument(
                "the plan belongs to another context: build it in this one",
            ));
        }
        Ok(())
    }

    /// Where the variant came from: `tuned`, `nearest`, `shipped`, `model` or `requested`.
    pub fn origin(&self) -> String {
        // SAFETY: the plan is alive, and the name is static.
        unsafe { text((library().gft_origin_name)((library().gft_plan_origin)(self.as_raw()))) }
    }

    /// The variant in full, as `axis=value,...`.
    pub fn variant(&self) -> String {
        // SAFETY: the plan is alive, and owns the text.
        unsafe { text((library().gft_plan_variant)(self.as_raw())) }
    }

    /// The field's name, or its modulus if it has none.
    pub fn field(&self) -> String {
        // SAFETY: the plan is alive, and owns the text.
        unsafe { text((library().gft_plan_field)(self.as_raw())) }
    }

    /// The variables of the plan's expression, in the order in which launches take them.
    pub fn variables(&self) -> Vec<String> {
        // SAFETY: the plan is alive, and owns each text.
        (0..)
            .map_while(|index| unsafe {
                let name = (library().gft_plan_variable_name)(self.as_raw(), index);
                (!name.is_null()).then(|| text(name))
            })
            .collect()
    }

    /// The bytes that one element of the plan's field takes.
    pub fn element_bytes(&self) -> usize {
        // SAFETY: the plan is alive.
        unsafe { (library().gft_plan_element_bytes)(self.as_raw()) as usize }
    }

    /// Refuses a type that is not as long as an element.
    pub(crate) fn expect_element<E>(&self) -> Result<()> {
        expect_bytes("the type of an element", size_of::<E>(), self.element_bytes())
    }

    fn combine<E: Plain>(&self, function: BinaryFunction, a: E, b: E) -> Result<E> {
        self.expect_element::<E>()?;
        let mut out = a;
        let (to, a, b) = ((&raw mut out).cast(), (&raw const a).cast(), (&raw const b).cast());
        // SAFETY: each is one element.
        call(|error| unsafe { function(self.as_raw(), to, a, b, error) })?;
        Ok(out)
    }

    /// `a + b` in the plan's field, on the CPU. Like the next three, it takes a time that depends on
    /// the values.
    pub fn field_add<E: Plain>(&self, a: E, b: E) -> Result<E> {
        self.combine(library().gft_field_add, a, b)
    }

    /// `a - b`.
    pub fn field_sub<E: Plain>(&self, a: E, b: E) -> Result<E> {
        self.combine(library().gft_field_sub, a, b)
    }

    /// `a b`.
    pub fn field_mul<E: Plain>(&self, a: E, b: E) -> Result<E> {
        self.combine(library().gft_field_mul, a, b)
    }

    /// `1 / a`, or zero if `a` is.
    pub fn field_inverse<E: Plain>(&self, a: E) -> Result<E> {
        self.expect_element::<E>()?;
        let mut out = a;
        let (to, a) = ((&raw mut out).cast(), (&raw const a).cast());
        // SAFETY: each is one element.
        call(|error| unsafe { (library().gft_field_inverse)(self.as_raw(), to, a, error) })?;
        Ok(out)
    }
}
