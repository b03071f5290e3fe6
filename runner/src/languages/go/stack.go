// Package stack leaves it to the memory limit to stop a deep recursion.
package stack

import (
	"math"
	"runtime/debug"
)

func init() {
	debug.SetMaxStack(math.MaxInt32)
}
