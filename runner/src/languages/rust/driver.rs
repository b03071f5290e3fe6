//! Calls a solution as a function. The types that it declares choose how its arguments are read.
//! This is compiled with every solution, in the solution's edition, so it is kept small and plain.

use std::any::type_name;
use std::cell::RefCell;
use std::convert::TryFrom;
use std::fs::File;
use std::io::{stdin, stdout, Read, Write};
use std::os::unix::io::FromRawFd;
use std::panic::catch_unwind;
use std::process::exit;
use std::rc::Rc;

const RESULT_DESCRIPTOR: i32 = 3;
const PANIC_EXIT_CODE: i32 = 101;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Int,
    Long,
    Double,
    Bool,
    Text,
    Char,
    List,
    Tree,
}

/// A type of the problem's signature: a scalar, and how many arrays deep it lies.
type Type = (Scalar, u32);

pub struct Call {
    input: Vec<u8>,
    at: usize,
    starter: &'static str,
    json: Vec<u8>,
    changed: Option<Writer>,
}

type Writer = Box<dyn Fn(&mut Vec<u8>)>;

pub trait Typed {
    fn fits(wanted: Type) -> bool;
}

pub trait Argument: Typed {
    fn read(call: &mut Call, scalar: Scalar) -> Self;
}

pub trait Returned: Typed {
    fn write(&self, json: &mut Vec<u8>);
}

/// An argument whose value can still be seen after the call.
pub trait Changed: Argument {
    fn watch(&mut self) -> Writer;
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

    pub fn count(&mut self) -> usize {
        u32::from_le_bytes(self.take()) as usize
    }

    fn refuse(&self, declared: &str) -> ! {
        let declared = declared.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        let declared: String = declared.filter_map(|path| path.rsplit("::").next()).collect();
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

    pub fn changed<T: Changed>(&mut self, wanted: Type) -> T {
        let mut value: T = self.argument(wanted);
        self.changed = Some(value.watch());
        value
    }

    pub fn put(&mut self, json: &str) {
        self.json.extend_from_slice(json.as_bytes());
    }

    /// Writes the result of a call that returns nothing.
    pub fn put_changed(&mut self) {
        match self.changed.take() {
            Some(write) => write(&mut self.json),
            None => self.put("null"),
        }
    }

    pub fn put_returned<T: Returned>(&mut self, wanted: Type, value: T) {
        if !T::fits(wanted) {
            self.refuse(type_name::<T>());
        }
        value.write(&mut self.json);
        // Dropping nodes would recurse.
        if matches!(wanted.0, Scalar::List | Scalar::Tree) {
            std::mem::forget(value);
        }
    }

    pub fn finish(&self) {
        report(&self.json)
    }
}

/// Gives the exit code, unless the call has ended the program by reporting its result.
pub fn run(starter: &'static str, call: fn(&mut Call)) -> i32 {
    let mut input = Vec::new();
    if stdin().read_to_end(&mut input).is_ok() {
        let _ = catch_unwind(move || call(&mut Call { input, at: 0, starter, json: Vec::new(), changed: None }));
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
    ($($own:ty),*) => {$(
        scalar!($own, "{}", Int | Long);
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

integers!(i32, u32, i64, u64, isize, usize);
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

impl Typed for char {
    fn fits(wanted: Type) -> bool {
        wanted == (Scalar::Char, 0)
    }
}

impl Argument for char {
    fn read(call: &mut Call, _: Scalar) -> Self {
        u8::from_le_bytes(call.take()) as char
    }
}

impl Returned for char {
    fn write(&self, json: &mut Vec<u8>) {
        Returned::write(&*self.encode_utf8(&mut [0; 4]), json)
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

/// What is borrowed is leaked: the program ends with the call.
macro_rules! references {
    ($($mutable:tt)?) => {
        impl<T: Typed + ?Sized> Typed for &$($mutable)? T {
            fn fits(wanted: Type) -> bool {
                T::fits(wanted)
            }
        }
        impl<T: Returned + ?Sized> Returned for &$($mutable)? T {
            fn write(&self, json: &mut Vec<u8>) {
                (**self).write(json)
            }
        }
        impl<T: Returned + ?Sized + 'static> Changed for &$($mutable)? T where Self: Argument {
            fn watch(&mut self) -> Writer {
                let value: *const T = &$($mutable)? **self;
                Box::new(move |json| unsafe { &*value }.write(json))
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

/// The build implements this for the node types. A list is a tree whose nodes have one side.
pub trait Node: Sized {
    const SCALAR: Scalar;
    fn make(value: i32, children: [Option<Self>; 2]) -> Self;
    fn value(&self) -> i64;
    fn children(&self) -> [Option<&Self>; 2];
}

pub trait Pointer {
    type Target: Node;
    fn wrap(node: Self::Target) -> Self;
    fn node(&self) -> &Self::Target;
}

impl<N: Node> Pointer for Box<N> {
    type Target = N;
    fn wrap(node: N) -> Self {
        Box::new(node)
    }
    fn node(&self) -> &N {
        self
    }
}

impl<N: Node> Pointer for Rc<RefCell<N>> {
    type Target = N;
    fn wrap(node: N) -> Self {
        Rc::new(RefCell::new(node))
    }
    fn node(&self) -> &N {
        // None of the solution's code runs while a result is written.
        unsafe { &*self.as_ptr() }
    }
}

fn read_list<N: Node>(call: &mut Call) -> Option<N> {
    let values = Vec::<i32>::read(call, Scalar::Int);
    values.into_iter().rev().fold(None, |rest, value| Some(N::make(value, [rest, None])))
}

/// It is built from the last place back: the children of the k-th node are at the places 2k + 1 and 2k + 2.
fn read_tree<N: Node>(call: &mut Call) -> Option<N> {
    let places: Vec<_> = (0..call.count()).map(|_| (bool::read(call, Scalar::Bool), i32::read(call, Scalar::Int))).collect();
    let mut rank = places.iter().filter(|place| place.0).count();
    let mut nodes: Vec<Option<N>> = (0..places.len() + 1).map(|_| None).collect();
    for (at, &(is_node, value)) in places.iter().enumerate().rev() {
        if is_node {
            rank -= 1;
            let children = [1, 2].map(|side| nodes.get_mut(2 * rank + side).and_then(Option::take));
            nodes[at] = Some(N::make(value, children));
        }
    }
    nodes[0].take()
}

/// A descent that never ends repeats itself, so some node on it is also the one at half its depth.
fn has_cycle<N: Node>(root: &N) -> bool {
    let mut path = vec![(root, 0)];
    while let Some((node, side)) = path.pop() {
        if let Some(&child) = node.children().get(side) {
            path.push((node, side + 1));
            if let Some(child) = child {
                if std::ptr::eq(child, path[path.len() / 2].0) {
                    return true;
                }
                path.push((child, 0));
            }
        }
    }
    false
}

impl<P: Pointer> Typed for Option<P> {
    fn fits(wanted: Type) -> bool {
        wanted == (P::Target::SCALAR, 0)
    }
}

impl<P: Pointer> Argument for Option<P> {
    fn read(call: &mut Call, scalar: Scalar) -> Self {
        if scalar == Scalar::List { read_list(call) } else { read_tree(call) }.map(P::wrap)
    }
}

impl<P: Pointer> Returned for Option<P> {
    fn write(&self, json: &mut Vec<u8>) {
        let root = self.as_ref().map(P::node);
        if root.map_or(false, has_cycle) {
            return json.extend_from_slice(b"<cycle>");
        }
        let sides = if P::Target::SCALAR == Scalar::List { 1 } else { 2 };
        json.push(b'[');
        let (mut places, mut at, mut end) = (vec![root], 0, json.len());
        while let Some(&place) = places.get(at) {
            if at > 0 {
                json.push(b',');
            }
            at += 1;
            if let Some(node) = place {
                node.value().write(json);
                end = json.len();
                places.extend_from_slice(&node.children()[..sides]);
            } else {
                json.extend_from_slice(b"null");
            }
        }
        json.truncate(end);
        json.push(b']');
    }
}

impl<N: Node + 'static> Changed for Option<Rc<RefCell<N>>> {
    fn watch(&mut self) -> Writer {
        let root = std::mem::ManuallyDrop::new(self.clone());
        Box::new(move |json| root.write(json))
    }
}
