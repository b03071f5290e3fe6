// Package driver calls a solution as a function, with whichever fitting types it declares.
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
	switch wanted.Scalar {
	case "int":
		return kind == reflect.Int || kind == reflect.Int32 || kind == reflect.Int64
	case "long":
		return kind == reflect.Int || kind == reflect.Int64
	case "double":
		return kind == reflect.Float64
	case "bool":
		return kind == reflect.Bool
	}
	return kind == reflect.String
}

func matches(function reflect.Type, parameters []Type, returns Type) bool {
	if function.NumIn() != len(parameters) || function.NumOut() != 1 || function.IsVariadic() {
		return false
	}
	for index, parameter := range parameters {
		if !fits(function.In(index), parameter) {
			return false
		}
	}
	return fits(function.Out(0), returns)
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
		into.SetInt(int64(takeInt()))
	case scalar == "long":
		into.SetInt(int64(binary.LittleEndian.Uint64(take(8))))
	case scalar == "double":
		into.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(take(8))))
	case scalar == "bool":
		into.SetBool(take(1)[0] != 0)
	default:
		into.SetString(string(take(takeInt())))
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

func appendValue(json []byte, value reflect.Value) []byte {
	switch value.Kind() {
	case reflect.Slice:
		json = append(json, '[')
		for index := 0; index < value.Len(); index++ {
			if index > 0 {
				json = append(json, ',')
			}
			json = appendValue(json, value.Index(index))
		}
		return append(json, ']')
	case reflect.Float64:
		return strconv.AppendFloat(json, value.Float(), 'g', -1, 64)
	case reflect.Bool:
		return strconv.AppendBool(json, value.Bool())
	case reflect.String:
		return appendString(json, value.String())
	}
	return strconv.AppendInt(json, value.Int(), 10)
}

func resultOf(function reflect.Value, parameters []Type, returns Type, starter string) []byte {
	if !matches(function.Type(), parameters, returns) {
		return []byte(fmt.Sprintf("!The function has the wrong signature: %v. Expected:\n%s", function.Type(), starter))
	}
	arguments := make([]reflect.Value, len(parameters))
	for index, parameter := range parameters {
		arguments[index] = reflect.New(function.Type().In(index)).Elem()
		read(arguments[index], parameter.Scalar)
	}
	input = nil
	return appendValue(nil, function.Call(arguments)[0])
}

// Call reports what the function returns, or why it cannot be called.
func Call(function interface{}, parameters []Type, returns Type, starter string) {
	result := resultOf(reflect.ValueOf(function), parameters, returns, starter)
	if _, err := os.NewFile(resultDescriptor, "result").Write(result); err != nil {
		panic(err)
	}
}
