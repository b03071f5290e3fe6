// Part of the driver: the node types that a solution gets, and reading and writing those or its own.

/// A node, or an optional one.
public protocol UmpireLink {
  static func umpireLink(to node: AnyObject?) -> Self
  var umpireNode: UmpireNode? { get }
  static func umpireMake(_ value: Int) -> UmpireNode
}

/// The build makes a solution's own node types conform.
public protocol UmpireNode: AnyObject, UmpireLink {
  var umpireValue: Int { get }
  /// The next node, or the two children.
  var umpireLinks: [UmpireNode?] { get }
  func umpireAttach(_ node: AnyObject, at index: Int)
}

extension UmpireNode {
  public static func umpireLink(to node: AnyObject?) -> Self { node as! Self }
  public var umpireNode: UmpireNode? { self }
}

extension Optional: UmpireLink where Wrapped: UmpireNode {
  public static func umpireLink(to node: AnyObject?) -> Self { node.map(Wrapped.umpireLink) }
  public var umpireNode: UmpireNode? { self?.umpireNode }
  public static func umpireMake(_ value: Int) -> UmpireNode { Wrapped.umpireMake(value) }
}

open class ListNode: UmpireNode {
  public final var val: Int
  public final var next: ListNode?

  public init(_ val: Int = 0, _ next: ListNode? = nil) {
    self.val = val
    self.next = next
  }

  public static func umpireMake(_ value: Int) -> UmpireNode { ListNode(value) }
  public var umpireValue: Int { val }
  public var umpireLinks: [UmpireNode?] { [next] }
  public func umpireAttach(_ node: AnyObject, at index: Int) { next = .umpireLink(to: node) }
}

open class TreeNode: UmpireNode {
  public final var val: Int
  public final var left: TreeNode?
  public final var right: TreeNode?

  public init(_ val: Int = 0, _ left: TreeNode? = nil, _ right: TreeNode? = nil) {
    self.val = val
    self.left = left
    self.right = right
  }

  public static func umpireMake(_ value: Int) -> UmpireNode { TreeNode(value) }
  public var umpireValue: Int { val }
  public var umpireLinks: [UmpireNode?] { [left, right] }
  public func umpireAttach(_ node: AnyObject, at index: Int) {
    if index == 0 { left = .umpireLink(to: node) } else { right = .umpireLink(to: node) }
  }
}

/// Every node that was read or written. Releasing a long chain recurses, so none is ever released.
private var kept: [UmpireNode] = []

/// Fills the places by levels. A list is a tree with one place under each node, and no gaps.
private func takeNodes<Link: UmpireLink>(width: Int) -> Link {
  let first = kept.count
  for place in 0..<Int(takeNumber(UInt32.self)) {
    let isPresent = width == 1 || takeNumber(UInt8.self) != 0
    let value = Int(takeNumber(Int32.self))
    guard isPresent else { continue }
    let node = Link.umpireMake(value)
    if place > 0 { kept[first + (place - 1) / width].umpireAttach(node, at: (place - 1) % width) }
    kept.append(node)
  }
  return Link.umpireLink(to: kept.count > first ? kept[first] : nil)
}

/// Walks depth first, and remembers which nodes are on the way down: a shared subtree is no cycle.
private func hasCycle(_ root: UmpireNode) -> Bool {
  var isOnPath: [ObjectIdentifier: Bool] = [:]
  var steps = [(node: root, isLeaving: false)]
  while let (node, isLeaving) = steps.popLast() {
    let key = ObjectIdentifier(node)
    if isLeaving {
      isOnPath[key] = false
    } else if let isAbove = isOnPath[key] {
      if isAbove { return true }
    } else {
      isOnPath[key] = true
      kept.append(node)
      steps.append((node, true))
      for case let child? in node.umpireLinks { steps.append((child, false)) }
    }
  }
  return false
}

private func writeNodes(_ root: UmpireNode?) {
  if let root, hasCycle(root) { return output += "<cycle>".utf8 }
  output.append(UInt8(ascii: "["))
  var end = output.count
  var level = [root]
  while !level.isEmpty {
    var below: [UmpireNode?] = []
    for place in level {
      if let place {
        UmpireResult.int(place.umpireValue)
        end = output.count
        below += place.umpireLinks
      }
      output += (place == nil ? "null," : ",").utf8
    }
    level = below
  }
  output.removeLast(output.count - end)
  output.append(UInt8(ascii: "]"))
}

extension UmpireArgument {
  public static func ListNode<Link: UmpireLink>() -> Link { takeNodes(width: 1) }
  public static func TreeNode<Link: UmpireLink>() -> Link { takeNodes(width: 2) }
}

extension UmpireResult {
  public static func ListNode<Link: UmpireLink>(_ head: Link) { writeNodes(head.umpireNode) }
  public static func TreeNode<Link: UmpireLink>(_ root: Link) { writeNodes(root.umpireNode) }
}
