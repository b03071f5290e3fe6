// Compiled once, as a module of its own, so that no name in a solution changes what it means.
@_implementationOnly import Glibc

/// The solution's top-level code, which the compiler is told to call this in place of `main`.
@_silgen_name("umpire_top_level")
func runTopLevel(_ count: Int32, _ arguments: UnsafeRawPointer) -> Int32

/// Added to the solution's file by the build.
@_silgen_name("umpire_call")
func callFunction()

private var input: [UInt8] = []
private var position = 0
var output: [UInt8] = []
private var callsLeft = 0
/// Writes the parameter that the current call changes in place.
private var writeJudged: (() -> Void)?

@_cdecl("main")
public func startUmpireDriver(_ count: Int32, _ arguments: UnsafeRawPointer) -> Int32 {
  var chunk = [UInt8](repeating: 0, count: 1 << 16)
  while case let size = read(0, &chunk, chunk.count), size > 0 { input += chunk[..<size] }
  _ = runTopLevel(count, arguments)
  callFunction()
  guard let returned = fdopen(3, "w") else { return 1 }
  return fwrite(output, 1, output.count, returned) == output.count && fclose(returned) == 0 ? 0 : 1
}

private func take<Value>(_ size: Int, _ decode: (UnsafeRawBufferPointer) -> Value) -> Value {
  let value = input.withUnsafeBytes { decode(UnsafeRawBufferPointer(rebasing: $0[position..<position + size])) }
  position += size
  // The bytes would count against the solution's memory.
  if position == input.count { input = [] }
  return value
}

func takeNumber<Number: Numeric>(_: Number.Type) -> Number {
  take(MemoryLayout<Number>.size) { $0.loadUnaligned(as: Number.self) }
}

public protocol UmpireInt { init(_ value: Int32) }
extension Int: UmpireInt {}
extension Int32: UmpireInt {}
extension Int64: UmpireInt {}
extension UInt: UmpireInt {}
extension UInt32: UmpireInt {}

public protocol UmpireLong { init(_ value: Int64) }
extension Int: UmpireLong {}
extension Int64: UmpireLong {}

public protocol UmpireChar: CustomStringConvertible { init(_ value: Unicode.Scalar) }
extension Character: UmpireChar {}
extension String: UmpireChar {}

/// Each reads the next value, as whichever fitting type the function declares.
public enum UmpireArgument {
  public static func int<Number: UmpireInt>() -> Number { Number(takeNumber(Int32.self)) }
  public static func long<Number: UmpireLong>() -> Number { Number(takeNumber(Int64.self)) }
  public static func double() -> Double { takeNumber(Double.self) }
  public static func bool() -> Bool { takeNumber(UInt8.self) != 0 }
  public static func char<Char: UmpireChar>() -> Char { Char(Unicode.Scalar(takeNumber(UInt8.self))) }
  public static func string() -> String { take(Int(takeNumber(UInt32.self))) { String(decoding: $0, as: UTF8.self) } }

  public static func array<Element>(_ element: () -> Element) -> [Element] {
    let count = Int(takeNumber(UInt32.self))
    return Array(unsafeUninitializedCapacity: count) { elements, filled in
      for index in 0..<count { elements.initializeElement(at: index, to: element()) }
      filled = count
    }
  }

  /// Stands in for a variable, whose type could not be inferred from the `inout` parameter that it is passed to.
  public static subscript<Value>(changing value: Value) -> Value {
    get { value }
    set {}
  }

  /// Reads up to the constructor's arguments.
  public static func startCalls() {
    callsLeft = Int(takeNumber(UInt32.self)) - 1
    _ = takeNumber(UInt32.self)
    output += "[null".utf8
  }

  public static func nextCall() -> Int? {
    output.append(UInt8(ascii: callsLeft > 0 ? "," : "]"))
    callsLeft -= 1
    return callsLeft < 0 ? nil : Int(takeNumber(UInt32.self))
  }
}

/// Each writes a value as JSON.
public enum UmpireResult {
  /// Passes an argument on, and has `void` write what it is after the call.
  public static subscript<Value>(judging value: Value, writer: @escaping (Value) -> Void) -> Value {
    get {
      writeJudged = { writer(value) }
      return value
    }
    set { writeJudged = { writer(newValue) } }
  }

  public static func void() {
    if let writeJudged { writeJudged() } else { output += "null".utf8 }
    writeJudged = nil
  }

  public static func write<Value>(_ value: Value, _ writer: (Value) -> Void) { writer(value) }
  public static func char<Char: UmpireChar>(_ value: Char) { string(value.description) }
  public static func int<Number: BinaryInteger>(_ value: Number) { output += value.description.utf8 }
  public static func long<Number: BinaryInteger>(_ value: Number) { int(value) }
  public static func bool(_ value: Bool) { output += value.description.utf8 }

  public static func double<Number: BinaryFloatingPoint>(_ value: Number) {
    output += (value.isFinite ? Double(value).description : "nan").utf8
  }

  public static func string<Text: StringProtocol>(_ value: Text) {
    output.append(UInt8(ascii: "\""))
    for byte in String(value).utf8 {
      if byte < 0x20 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") {
        output += "\\u00\(byte < 0x10 ? "0" : "")\(String(byte, radix: 16))".utf8
      } else {
        output.append(byte)
      }
    }
    output.append(UInt8(ascii: "\""))
  }

  public static func array<Element>(_ values: [Element], _ element: (Element) -> Void) {
    output.append(UInt8(ascii: "["))
    for index in values.indices {
      if index > 0 { output.append(UInt8(ascii: ",")) }
      element(values[index])
    }
    output.append(UInt8(ascii: "]"))
  }
}
