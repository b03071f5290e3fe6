// Package driver calls a solution's function or class, with whichever fitting types it declares.
package driver

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
)

const resultDescriptor = 3

// Type is a type of the problem's signature.
type Type struct {
	Scalar string
	Depth  int
}

// Method is a function, a constructor or a method of the problem's signature.
type Method struct {
	Name string
	// Bind gives what to call. It is asked for each call, since a method value copies its receiver.
	Bind       func() interface{}
	Parameters []Type
	Returns    Type
	// Result is the position of the parameter that is judged, or -1.
	Result int
}

// An imported package is initialised first, so this is read before any of the solution's code runs.
var input = readInput()

func readInput() []byte {
	var all bytes.Buffer
	if info, err := os.Stdin.Stat(); err == nil {
		all.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := all.ReadFrom(os.Stdin); err != nil {
		panic(err)
	}
	return all.Bytes()
}

func take(size int) []byte {
	taken := input[:size]
	input = input[size:]
	return taken
}

func takeInt() int {
	return int(int32(binary.LittleEndian.Uint32(take(4))))
}

func fits(declared reflect.Type, wanted Type) bool {
	kind := declared.Kind()
	if wanted.Depth > 0 {
		return kind == reflect.Slice && fits(declared.Elem(), Type{wanted.Scalar, wanted.Depth - 1})
	}
	isLong := kind == reflect.Int || kind == reflect.Int64 || kind == reflect.Uint || kind == reflect.Uint64
	switch wanted.Scalar {
	case "int":
		return isLong || kind == reflect.Int32 || kind == reflect.Uint32
	case "long":
		return isLong
	case "double":
		return kind == reflect.Float64
	case "bool":
		return kind == reflect.Bool
	case "char":
		return kind == reflect.Uint8 || kind == reflect.Int32 || kind == reflect.String
	case "string":
		return kind == reflect.String
	}
	return shapeOf(declared, wanted.Scalar) != nil
}

func matches(function reflect.Type, method Method) bool {
	if function.NumIn() != len(method.Parameters) || function.IsVariadic() {
		return false
	}
	for index, parameter := range method.Parameters {
		if !fits(function.In(index), parameter) {
			return false
		}
	}
	return method.Returns.Scalar == "void" || function.NumOut() == 1 && fits(function.Out(0), method.Returns)
}

func setInteger(into reflect.Value, number int64) {
	switch {
	case into.CanInt():
		into.SetInt(number)
	case into.CanUint():
		into.SetUint(uint64(number))
	default:
		into.Set(reflect.ValueOf(int(number)))
	}
}

func read(into reflect.Value, scalar string) {
	switch {
	case into.Kind() == reflect.Slice:
		count := takeInt()
		into.Set(reflect.MakeSlice(into.Type(), count, count))
		for index := 0; index < count; index++ {
			read(into.Index(index), scalar)
		}
	case scalar == "int":
		setInteger(into, int64(takeInt()))
	case scalar == "long":
		setInteger(into, int64(binary.LittleEndian.Uint64(take(8))))
	case scalar == "double":
		into.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(take(8))))
	case scalar == "bool":
		into.SetBool(take(1)[0] != 0)
	case scalar == "string":
		into.SetString(string(take(takeInt())))
	case scalar == "char" && into.Kind() == reflect.String:
		into.SetString(string(take(1)))
	case scalar == "char":
		setInteger(into, int64(take(1)[0]))
	default:
		shapeOf(into.Type(), scalar).read(into)
	}
}

func appendString(json []byte, text string) []byte {
	json = append(json, '"')
	for _, unit := range []byte(text) {
		switch {
		case unit == '"' || unit == '\\':
			json = append(json, '\\', unit)
		case unit < ' ':
			json = append(json, fmt.Sprintf(`\u%04x`, unit)...)
		default:
			json = append(json, unit)
		}
	}
	return append(json, '"')
}

func appendValue(json []byte, value reflect.Value, scalar string) []byte {
	switch kind := value.Kind(); {
	case kind == reflect.Slice:
		json = append(json, '[')
		for index := 0; index < value.Len(); index++ {
			if index > 0 {
				json = append(json, ',')
			}
			json = appendValue(json, value.Index(index), scalar)
		}
		return append(json, ']')
	case kind == reflect.Interface:
		return appendValue(json, value.Elem(), scalar)
	case scalar == "ListNode" || scalar == "TreeNode":
		return shapeOf(value.Type(), scalar).appendNodes(json, value)
	case kind == reflect.Float64:
		return strconv.AppendFloat(json, value.Float(), 'g', -1, 64)
	case kind == reflect.Bool:
		return strconv.AppendBool(json, value.Bool())
	case kind == reflect.String:
		return appendString(json, value.String())
	case scalar == "char":
		return appendString(json, value.Convert(reflect.TypeOf("")).String())
	case value.CanUint():
		return strconv.AppendUint(json, value.Uint(), 10)
	case value.CanInt():
		return strconv.AppendInt(json, value.Int(), 10)
	}
	return append(json, "null"...)
}

func report(result []byte) {
	if _, err := os.NewFile(resultDescriptor, "result").Write(result); err != nil {
		panic(err)
	}
}

// check ends the program if one of the methods cannot be called.
func check(methods []Method, starter string) {
	for _, method := range methods {
		if declared := reflect.TypeOf(method.Bind()); !matches(declared, method) {
			report([]byte(fmt.Sprintf("!%s has the wrong signature: %v. Expected:\n%s", method.Name, declared, starter)))
			os.Exit(0)
		}
	}
}

// call makes one call, adds its result to the JSON, and also gives what it returned.
func call(json []byte, method Method) ([]byte, []reflect.Value) {
	function := reflect.ValueOf(method.Bind())
	arguments := make([]reflect.Value, len(method.Parameters))
	for index, parameter := range method.Parameters {
		arguments[index] = reflect.New(function.Type().In(index)).Elem()
		read(arguments[index], parameter.Scalar)
	}
	// The bytes would count against the solution's memory.
	if len(input) == 0 {
		input = nil
	}
	returned := function.Call(arguments)
	switch {
	case method.Result >= 0:
		return appendValue(json, arguments[method.Result], method.Parameters[method.Result].Scalar), returned
	case method.Returns.Scalar == "void":
		return append(json, "null"...), returned
	}
	return appendValue(json, returned[0], method.Returns.Scalar), returned
}

// Function reports the function's result, or why it cannot be called.
func Function(starter string, function Method) {
	check([]Method{function}, starter)
	json, _ := call(nil, function)
	report(json)
}

// Class reports each call's result. The first method is the constructor, whose value is stored through receiver.
func Class(starter string, receiver interface{}, methods ...Method) {
	check(methods[:1], starter)
	json := []byte{'['}
	for count := takeInt(); count > 0; count-- {
		position := takeInt()
		var returned []reflect.Value
		json, returned = call(json, methods[position])
		if position == 0 {
			reflect.ValueOf(receiver).Elem().Set(returned[0])
			check(methods[1:], starter)
		}
		if count > 1 {
			json = append(json, ',')
		}
	}
	report(append(json, ']'))
}
