//! Has the C compiler compare every constant, struct and function with the headers.

use crate::bindings::{CONSTANTS, STRUCTS};
use crate::{FlockLibrary, Library};
use std::io::Write;
use std::process::{Command, Stdio};

pub struct Layout {
    pub name: &'static str,
    pub size: usize,
    /// The name, type and offset of each.
    pub members: &'static [(&'static str, &'static str, usize)],
}

const PRELUDE: &str = "#include <gftune_flock.h>
typedef uint8_t u8; typedef uint16_t u16; typedef uint32_t u32; typedef uint64_t u64;
typedef int32_t i32; typedef int64_t i64; typedef size_t usize; typedef double f64;
typedef char c_char; typedef int c_int; typedef unsigned c_uint; typedef void c_void;
";

/// Writes a Rust type in C.
fn in_c(rust: &str) -> String {
    let rust = rust.trim();
    if let Some(target) = rust.strip_prefix("*const") {
        format!("{} const *", in_c(target))
    } else if let Some(target) = rust.strip_prefix("*mut") {
        format!("{} *", in_c(target))
    } else if let Some(array) = rust.strip_prefix('[') {
        array.replace(';', "[")
    } else if let Some((head, rest)) = rust.split_once('(') {
        let (parameters, result) = rest.split_once(')').unwrap();
        let result = result.trim_matches(['-', '>', ' ', '\n']);
        let parameters = parameters.split(',').filter_map(|each| each.split_once(':'));
        let parameters: Vec<_> = parameters.map(|(_, kind)| in_c(kind)).collect();
        format!(
            "{} {}({})",
            if result.is_empty() { "void".into() } else { in_c(result) },
            if head.starts_with("Option") { "(*)" } else { "" },
            if parameters.is_empty() { "void".into() } else { parameters.join(", ") }
        )
    } else {
        rust.into()
    }
}

fn has_type(value: &str, rust: &str) -> String {
    format!("__builtin_types_compatible_p(__typeof__({value}), {})", in_c(rust))
}

fn holds_in_c(claims: &[String]) -> bool {
    let mut compiler = Command::new("cc")
        .args(["-I../../include", "-I../../../provers/flock/include", "-fsyntax-only", "-xc", "-"])
        .stdin(Stdio::piped())
        .spawn()
        .expect("cc is installed");
    let asserts = claims.iter().map(|claim| format!("_Static_assert({claim}, {claim:?});\n"));
    let source = PRELUDE.to_owned() + &asserts.collect::<String>();
    compiler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    compiler.wait().unwrap().success()
}

#[test]
fn the_bindings_match_the_headers() {
    let mut claims: Vec<_> =
        CONSTANTS.iter().map(|(name, value)| format!("{name} == {value}")).collect();
    for Layout { name, size, members } in STRUCTS {
        claims.push(format!("sizeof({name}) == {size}"));
        for (member, kind, offset) in *members {
            let member = member.trim_start_matches("r#");
            claims.push(format!("offsetof({name}, {member}) == {offset}"));
            claims.push(has_type(&format!("(({name} *)0)->{member}"), kind));
        }
    }
    let functions = Library::FUNCTIONS.iter().chain(FlockLibrary::FUNCTIONS);
    claims.extend(functions.map(|(name, kind)| has_type(name, kind)));
    assert!(holds_in_c(&claims));
}

#[test]
fn the_libraries_have_every_function_and_the_crates_version() {
    FlockLibrary::get().unwrap();
    // SAFETY: the function takes nothing, and returns static text.
    let version = unsafe { std::ffi::CStr::from_ptr((Library::get().unwrap().gft_version)()) };
    assert_eq!(version.to_str(), Ok(env!("CARGO_PKG_VERSION")));
}
