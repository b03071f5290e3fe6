// Outline writes what Go's own parser finds in each source, as JSON: outline REPORT SOURCE...
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"strconv"
)

// A name's start and end are offsets in bytes.
type name struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

type function struct {
	Name     name   `json:"name"`
	Receiver string `json:"receiver"`
}

type outline struct {
	File      string     `json:"file"`
	Package   *name      `json:"package"`
	Imports   []string   `json:"imports"`
	Functions []function `json:"functions"`
	Broken    bool       `json:"broken"`
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func hasPackageClause(source []byte) bool {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	_, first, _ := tokens.Scan()
	return first == token.PACKAGE
}

func receiverOf(declaration *ast.FuncDecl) string {
	receiver := ""
	if declaration.Recv != nil && len(declaration.Recv.List) > 0 {
		ast.Inspect(declaration.Recv.List[0].Type, func(node ast.Node) bool {
			if identifier, ok := node.(*ast.Ident); ok && receiver == "" {
				receiver = identifier.Name
			}
			return true
		})
	}
	return receiver
}

func outlineOf(file string) outline {
	source, err := os.ReadFile(file)
	check(err)
	added := ""
	if !hasPackageClause(source) {
		added = "package main;"
	}
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, file, added+string(source), parser.SkipObjectResolution)
	found := outline{File: file, Imports: []string{}, Functions: []function{}, Broken: err != nil}
	nameOf := func(identifier *ast.Ident) name {
		start := positions.Position(identifier.Pos()).Offset - len(added)
		return name{identifier.Name, start, start + len(identifier.Name)}
	}
	if added == "" {
		clause := nameOf(tree.Name)
		found.Package = &clause
	}
	for _, imported := range tree.Imports {
		path, _ := strconv.Unquote(imported.Path.Value)
		found.Imports = append(found.Imports, path)
	}
	for _, declaration := range tree.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			found.Functions = append(found.Functions, function{nameOf(declaration.Name), receiverOf(declaration)})
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				if variable, ok := spec.(*ast.ValueSpec); ok && len(variable.Values) == 1 {
					if _, ok := variable.Values[0].(*ast.FuncLit); ok {
						found.Functions = append(found.Functions, function{Name: nameOf(variable.Names[0])})
					}
				}
			}
		}
	}
	return found
}

func main() {
	var outlines []outline
	for _, file := range os.Args[2:] {
		outlines = append(outlines, outlineOf(file))
	}
	report, err := json.Marshal(outlines)
	check(err)
	check(os.WriteFile(os.Args[1], report, 0o644))
}
