//! Calls a solution as a function. The types that it declares choose how its arguments are read.
//! This is compiled with every solution, in the solution's edition, so it is kept small and plain.

use std::any::type_name;
use std::convert::TryFrom;
use std::fs::File;
use std::io::{stdin, stdout, Read, Write};
use std::os::unix::io::FromRawFd;
use std::panic::catch_unwind;
use std::process::exit;

const RESULT_DESCRIPTOR: i32 = 3;
const PANIC_EXIT_CODE: i32 = 101;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Int,
    Long,
    Double,
    Bool,
    Text,
}

/// A type of the problem's signature: a scalar, and how many arrays deep it lies.
type Type = (Scalar, u32);

pub struct Call {
    input: Vec<u8>,
    at: usize,
    starter: &'static str,
}

pub trait Typed {
    fn fits(wanted: Type) -> bool;
}

pub trait Argument: Typed {
    fn read(call: &mut Call, scalar: Scalar) -> Self;
}

pub trait Returned: Typed {
    fn write(&self, json: &mut Vec<u8>);
}

fn report(result: &[u8]) -> ! {
    let _ = stdout().flush();
    let written = unsafe { File::from_raw_fd(RESULT_DESCRIPTOR) }.write_all(result);
    exit(written.is_err() as i32)
}

impl Call {
    fn take<const SIZE: usize>(&mut self) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        bytes.copy_from_slice(&self.input[self.at..self.at + SIZE]);
        self.at += SIZE;
        bytes
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.take()) as usize
    }

    fn refuse(&self, declared: &str) -> ! {
        let declared = declared.replace("alloc::vec::", "").replace("alloc::string::", "");
        report(format!("!The function has the wrong signature: {} does not fit. Expected:\n{}", declared, self.starter).as_bytes())
    }

    pub fn argument<T: Argument>(&mut self, wanted: Type) -> T {
        if !T::fits(wanted) {
            self.refuse(type_name::<T>());
        }
        let value = T::read(self, wanted.0);
        if self.at == self.input.len() {
            self.input = Vec::new();
        }
        value
    }

    pub fn finish<T: Returned>(&self, wanted: Type, value: &T) {
        if !T::fits(wanted) {
            self.refuse(type_name::<T>());
        }
        let mut json = Vec::new();
        value.write(&mut json);
        report(&json)
    }
}

/// Gives the exit code, unless the call has ended the program by reporting its result.
pub fn run(starter: &'static str, call: fn(&mut Call)) -> i32 {
    let mut input = Vec::new();
    if stdin().read_to_end(&mut input).is_ok() {
        let _ = catch_unwind(move || call(&mut Call { input, at: 0, starter }));
    }
    let _ = stdout().flush();
    PANIC_EXIT_CODE
}

macro_rules! scalar {
    ($own:ty, $format:literal, $($scalar:ident)|+) => {
        impl Typed for $own {
            fn fits(wanted: Type) -> bool {
                matches!(wanted, ($(Scalar::$scalar)|+, 0))
            }
        }
        impl Returned for $own {
            fn write(&self, json: &mut Vec<u8>) {
                let _ = write!(json, $format, self);
            }
        }
    };
}

macro_rules! integers {
    ($($own:ty: $($scalar:ident)|+),*) => {$(
        scalar!($own, "{}", $($scalar)|+);
        impl Argument for $own {
            fn read(call: &mut Call, scalar: Scalar) -> Self {
                let value = match scalar {
                    Scalar::Int => i32::from_le_bytes(call.take()) as i64,
                    _ => i64::from_le_bytes(call.take()),
                };
                match Self::try_from(value) {
                    Ok(value) => value,
                    Err(_) => call.refuse(stringify!($own)),
                }
            }
        }
    )*};
}

integers!(i32: Int, u32: Int, i64: Int | Long, u64: Int | Long, isize: Int | Long, usize: Int | Long);
scalar!(f64, "{:?}", Double);
scalar!(bool, "{}", Bool);

impl Argument for f64 {
    fn read(call: &mut Call, _: Scalar) -> Self {
        f64::from_le_bytes(call.take())
    }
}

impl Argument for bool {
    fn read(call: &mut Call, _: Scalar) -> Self {
        call.take() != [0]
    }
}

impl Typed for str {
    fn fits(wanted: Type) -> bool {
        wanted == (Scalar::Text, 0)
    }
}

impl Returned for str {
    fn write(&self, json: &mut Vec<u8>) {
        json.push(b'"');
        for byte in self.bytes() {
            match byte {
                b'"' | b'\\' => json.extend_from_slice(&[b'\\', byte]),
                0..=0x1f => drop(write!(json, "\\u{:04x}", byte)),
                _ => json.push(byte),
            }
        }
        json.push(b'"');
    }
}

impl Typed for String {
    fn fits(wanted: Type) -> bool {
        str::fits(wanted)
    }
}

impl Argument for String {
    fn read(call: &mut Call, _: Scalar) -> Self {
        let size = call.count();
        call.at += size;
        String::from_utf8_lossy(&call.input[call.at - size..call.at]).into_owned()
    }
}

impl Returned for String {
    fn write(&self, json: &mut Vec<u8>) {
        self.as_str().write(json)
    }
}

impl<T: Typed> Typed for [T] {
    fn fits((scalar, depth): Type) -> bool {
        depth > 0 && T::fits((scalar, depth - 1))
    }
}

impl<T: Returned> Returned for [T] {
    fn write(&self, json: &mut Vec<u8>) {
        json.push(b'[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                json.push(b',');
            }
            item.write(json);
        }
        json.push(b']');
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn fits(wanted: Type) -> bool {
        <[T]>::fits(wanted)
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(call: &mut Call, scalar: Scalar) -> Self {
        (0..call.count()).map(|_| T::read(call, scalar)).collect()
    }
}

impl<T: Returned> Returned for Vec<T> {
    fn write(&self, json: &mut Vec<u8>) {
        self[..].write(json)
    }
}

impl<T: Returned + ?Sized> Returned for &T {
    fn write(&self, json: &mut Vec<u8>) {
        (**self).write(json)
    }
}

/// What is borrowed is leaked: the program ends with the call.
macro_rules! references {
    ($($mutable:tt)?) => {
        impl<T: Typed + ?Sized> Typed for &$($mutable)? T {
            fn fits(wanted: Type) -> bool {
                T::fits(wanted)
            }
        }
        impl<T: Argument> Argument for &$($mutable)? T {
            fn read(call: &mut Call, scalar: Scalar) -> Self {
                Box::leak(Box::new(T::read(call, scalar)))
            }
        }
        impl<T: Argument> Argument for &$($mutable)? [T] {
            fn read(call: &mut Call, scalar: Scalar) -> Self {
                Vec::read(call, scalar).leak()
            }
        }
        impl Argument for &$($mutable)? str {
            fn read(call: &mut Call, scalar: Scalar) -> Self {
                Box::leak(String::read(call, scalar).into_boxed_str())
            }
        }
    };
}

references!();
references!(mut);
