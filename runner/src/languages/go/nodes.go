package driver

import (
	"reflect"
	"strings"
	"unsafe"
)

// A shape says which fields of a node type hold its value, and its next node or its two children.
type shape struct {
	value int
	links []int
}

var linkNames = map[string][]string{"ListNode": {"next"}, "TreeNode": {"left", "right"}}
var valueNames = []string{"val", "value", "data", "key"}
var shapes = map[string]map[reflect.Type]*shape{"ListNode": {}, "TreeNode": {}}

func findField(node reflect.Type, name string, isWanted func(reflect.Type) bool) int {
	for index := 0; index < node.NumField(); index++ {
		if field := node.Field(index); strings.EqualFold(field.Name, name) && isWanted(field.Type) {
			return index
		}
	}
	return -1
}

func holdsInt(field reflect.Type) bool {
	return fits(field, Type{"int", 0}) || field.Kind() == reflect.Interface && field.NumMethod() == 0
}

// shapeOf gives nil for a type that is not a pointer to such a node.
func shapeOf(pointer reflect.Type, scalar string) *shape {
	if known := shapes[scalar][pointer]; known != nil {
		return known
	}
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		return nil
	}
	found := &shape{}
	for _, name := range linkNames[scalar] {
		link := findField(pointer.Elem(), name, func(field reflect.Type) bool { return field == pointer })
		if link < 0 {
			return nil
		}
		found.links = append(found.links, link)
	}
	for _, name := range valueNames {
		if found.value = findField(pointer.Elem(), name, holdsInt); found.value >= 0 {
			shapes[scalar][pointer] = found
			return found
		}
	}
	return nil
}

// settable gives a field that can be set even if it is not exported.
func settable(node reflect.Value, index int) reflect.Value {
	field := node.Elem().Field(index)
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

func (s *shape) isTree() bool {
	return len(s.links) > 1
}

// read fills the places by levels. A list is a tree with one place under each node, and no gaps.
func (s *shape) read(into reflect.Value) {
	places := []reflect.Value{into}
	for count := takeInt(); count > 0; count-- {
		isPresent := !s.isTree() || take(1)[0] != 0
		value, place := takeInt(), places[0]
		places = places[1:]
		if isPresent {
			node := reflect.New(into.Type().Elem())
			setInteger(settable(node, s.value), int64(value))
			place.Set(node)
			for _, link := range s.links {
				places = append(places, settable(node, link))
			}
		}
	}
}

// hasCycle walks depth first, and remembers which nodes are on the way down: a shared subtree is no cycle.
func (s *shape) hasCycle(root reflect.Value) bool {
	type step struct {
		node  reflect.Value
		taken int
	}
	isOnPath := map[uintptr]bool{root.Pointer(): true}
	for path := []step{{root, 0}}; len(path) > 0; {
		last := &path[len(path)-1]
		if last.node.IsNil() || last.taken == len(s.links) {
			isOnPath[last.node.Pointer()] = false
			path = path[:len(path)-1]
			continue
		}
		child := last.node.Elem().Field(s.links[last.taken])
		last.taken++
		if isAbove, isKnown := isOnPath[child.Pointer()]; isAbove {
			return true
		} else if !isKnown {
			isOnPath[child.Pointer()] = true
			path = append(path, step{child, 0})
		}
	}
	return false
}

func (s *shape) appendNodes(json []byte, root reflect.Value) []byte {
	if s.hasCycle(root) {
		return append(json, "<cycle>"...)
	}
	json = append(json, '[')
	end := len(json)
	for queue := []reflect.Value{root}; len(queue) > 0; queue = queue[1:] {
		if queue[0].IsNil() {
			json = append(json, "null,"...)
			continue
		}
		node := queue[0].Elem()
		json = append(appendValue(json, node.Field(s.value), "int"), ',')
		end = len(json) - 1
		for _, link := range s.links {
			queue = append(queue, node.Field(link))
		}
	}
	return append(json[:end], ']')
}
