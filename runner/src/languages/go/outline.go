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
	// Returns is the source of its first result's type.
	Returns string `json:"returns"`
}

// An import's alias is empty, and placed before its path, if it has none.
type imported struct {
	Path  string `json:"path"`
	Alias name   `json:"alias"`
}

type outline struct {
	File      string     `json:"file"`
	Package   *name      `json:"package"`
	Imports   []imported `json:"imports"`
	Functions []function `json:"functions"`
	// Names are all that it declares at the top level.
	Names []string `json:"names"`
	// Qualifiers are the names before a dot that it does not declare.
	Qualifiers []string `json:"qualifiers"`
	Broken     bool     `json:"broken"`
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

func qualifiersOf(tree *ast.File) []string {
	qualifiers := []string{}
	seen := map[string]bool{}
	ast.Inspect(tree, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if left, ok := selector.X.(*ast.Ident); ok && left.Obj == nil && !seen[left.Name] {
				seen[left.Name] = true
				qualifiers = append(qualifiers, left.Name)
			}
		}
		return true
	})
	return qualifiers
}

func outlineOf(file string) outline {
	source, err := os.ReadFile(file)
	check(err)
	added := ""
	if !hasPackageClause(source) {
		added = "package main;"
	}
	positions := token.NewFileSet()
	text := added + string(source)
	tree, err := parser.ParseFile(positions, file, text, 0)
	found := outline{File: file, Imports: []imported{}, Functions: []function{}, Names: []string{}, Broken: err != nil}
	found.Qualifiers = qualifiersOf(tree)
	if tree.Scope != nil {
		for declared := range tree.Scope.Objects {
			found.Names = append(found.Names, declared)
		}
	}
	offsetOf := func(position token.Pos) int { return positions.Position(position).Offset }
	nameOf := func(identifier *ast.Ident) name {
		start := offsetOf(identifier.Pos()) - len(added)
		return name{identifier.Name, start, start + len(identifier.Name)}
	}
	returnsOf := func(declared *ast.FuncType) string {
		if found.Broken || declared.Results.NumFields() == 0 {
			return ""
		}
		first := declared.Results.List[0].Type
		return text[offsetOf(first.Pos()):offsetOf(first.End())]
	}
	if added == "" {
		clause := nameOf(tree.Name)
		found.Package = &clause
	}
	for _, spec := range tree.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		alias := spec.Name
		if alias == nil {
			alias = &ast.Ident{NamePos: spec.Pos()}
		}
		found.Imports = append(found.Imports, imported{path, nameOf(alias)})
	}
	for _, declaration := range tree.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			declared := function{nameOf(declaration.Name), receiverOf(declaration), returnsOf(declaration.Type)}
			found.Functions = append(found.Functions, declared)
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
