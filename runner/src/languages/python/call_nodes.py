"""The lists and trees of a function problem. Only a build that needs them has this file."""

import builtins


class ListNode:
    def __init__(self, val: int = 0, next: "ListNode | None" = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: "TreeNode | None" = None, right: "TreeNode | None" = None) -> None:
        self.val = val
        self.left = left
        self.right = right


# There, they are behind any name of the solution's own.
builtins.ListNode, builtins.TreeNode = ListNode, TreeNode
LINKS: "dict[str, tuple[str, ...]]" = {"ListNode": ("next",), "TreeNode": ("left", "right")}


class Nodes:
    """Makes and reads nodes of one kind, of the solution's own class if one of `scopes` has it."""

    def __init__(self, kind: str, scopes: "list[object]") -> None:
        found = (getattr(scope, kind, None) for scope in [*scopes, builtins])
        self.node_class = next(each for each in found if isinstance(each, type))
        self.links = LINKS[kind]
        constructor = self.node_class.__init__
        # It is given the value if it takes anything, and None for whatever else it needs.
        takes = constructor.__code__.co_argcount - 1 if hasattr(constructor, "__code__") else 0
        self.count = takes and max(1, takes - len(constructor.__defaults__ or ()))

    def node(self, value: "int | None") -> object:
        if value is None:
            return None
        node = self.node_class(*(value, *[None] * self.count)[: self.count])
        node.val = value
        for link in self.links:
            setattr(node, link, None)
        return node

    def build(self, values: "list[int | None]") -> object:
        nodes = [self.node(value) for value in values]
        places = ((node, link) for node in nodes if node is not None for link in self.links)
        for child, (parent, link) in zip(nodes[1:], places):
            setattr(parent, link, child)
        return nodes[0] if nodes else None

    def fault(self, root: object) -> "str | None":
        """Why it cannot be written. A node that is reached again is in a cycle only if it is still open."""
        is_open, pending = {}, [(root, True)]
        while pending:
            node, is_entering = pending.pop()
            if node is None:
                continue
            if not is_entering:
                is_open[id(node)] = False
            elif is_open.get(id(node)):
                return "<cycle>"
            elif id(node) not in is_open:
                if not hasattr(node, "val"):
                    return "<" + type(node).__name__ + ">"
                is_open[id(node)] = True
                pending.append((node, False))
                pending += [(getattr(node, link, None), True) for link in self.links]
        return None

    def values(self, root: object) -> "list[object]":
        levels = [root]
        for node in levels:
            if node is not None:
                levels += [getattr(node, link, None) for link in self.links]
        while levels and levels[-1] is None:
            levels.pop()
        return [None if node is None else node.val for node in levels]
