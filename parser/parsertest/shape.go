// Package parsertest lets tests compare surface trees.
package parsertest

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"

	"dm4f/internal/source"
	"dm4f/parser"
)

// A Node is a term, a pattern or a declaration.
type Node interface{ At() source.Span }

// Shape writes a tree as an S-expression, without its spans or its unset fields: `(Binary + a 1)`.
func Shape(node Node) string { return shaper{keepParens: true}.of(node) }

// BareShape is Shape without the Paren nodes.
func BareShape(node Node) string { return shaper{}.of(node) }

type shaper struct{ keepParens bool }

func (s shaper) of(node Node) string { return s.value(reflect.ValueOf(node)) }

func (s shaper) value(v reflect.Value) string {
	switch node := v.Interface().(type) {
	case *parser.Name:
		return strings.TrimPrefix(node.Module+"."+node.Text, ".")
	case parser.Ident:
		return node.Text
	case *parser.VarPattern:
		return node.Text
	case *parser.Int:
		return s.value(reflect.ValueOf(node.Value))
	case *big.Int:
		return node.String()
	case *parser.String:
		return fmt.Sprintf("%q", node.Value)
	case *parser.Paren:
		if !s.keepParens {
			return s.of(node.X)
		}
	case parser.Arg:
		if node.Implicit {
			return "#" + s.of(node.X)
		}
		return s.of(node.X)
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return s.value(v.Elem())
	case reflect.Slice:
		parts := make([]string, v.Len())
		for i := range parts {
			parts[i] = s.value(v.Index(i))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		return s.fields(v)
	default:
		return v.String()
	}
}

func (s shaper) fields(v reflect.Value) string {
	parts := []string{v.Type().Name()}
	for i := range v.NumField() {
		switch field, name := v.Field(i), v.Type().Field(i).Name; {
		case name == "Span", field.IsZero(), field.Kind() == reflect.Slice && field.Len() == 0:
		case field.Kind() == reflect.Bool:
			parts = append(parts, name)
		default:
			if text := s.value(field); text != "" {
				parts = append(parts, text)
			}
		}
	}
	return "(" + strings.Join(parts, " ") + ")"
}
