package umpire.nodes

class ListNode(var `val`: Int = 0, var next: ListNode? = null)

class TreeNode(var `val`: Int = 0, var left: TreeNode? = null, var right: TreeNode? = null)
