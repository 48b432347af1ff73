package value

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// How tightly the forms of a value bind.
const (
	openLevel = iota // fun, and a negative number
	appLevel
	atomLevel
)

// Show writes a value as source. An element of a type variable, which has no source, reads `a#0`.
// A function that is not a table reads `<fun>`.
func Show(v Value) string {
	var p printer
	p.value(v, openLevel)
	return p.String()
}

type printer struct {
	strings.Builder
	binders int
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.WriteString(text)
	}
}

func (p *printer) value(v Value, level int) {
	if levelOf(v) < level {
		p.write("(")
		defer p.write(")")
	}
	switch v := v.(type) {
	case nil:
		p.write("_")
	case Small:
		p.write(strconv.FormatInt(int64(v), 10))
	case Large:
		p.write(v.String())
	case Truth:
		p.write(strconv.FormatBool(bool(v)))
	case Text:
		p.text(string(v))
	case Nothing:
		p.write("()")
	case Element:
		p.write(v.Type, "#", strconv.Itoa(v.Index))
	case *Datum:
		p.datum(v)
	case *Sequence:
		p.sequence(v.Elems)
	case *Mapping:
		p.mapping(v)
	case *Outcomes:
		p.wp(v.All)
	default:
		p.write("<fun>")
	}
}

func levelOf(v Value) int {
	if IsFunction(v) {
		return openLevel
	}
	switch v := v.(type) {
	case Small, Large:
		if Compare(v, Small(0)) < 0 {
			return openLevel
		}
	case *Datum:
		if v.Con != nil && !v.Con.Decl.List && !v.Con.Decl.Record && len(v.Fields) > 0 {
			return appLevel
		}
	case *Sequence:
		if len(v.Elems) > 0 {
			return appLevel
		}
	case *Mapping:
		if v.kind == MapKind || Compare(v, Set(false, nil)) != 0 {
			return appLevel
		}
	}
	return atomLevel
}

func (p *printer) arguments(args ...Value) {
	for _, arg := range args {
		p.write(" ")
		p.value(arg, atomLevel)
	}
}

// item writes a value that a separator may follow, which the body of a `fun` would swallow.
func (p *printer) item(v Value) {
	if IsFunction(v) {
		p.value(v, atomLevel)
	} else {
		p.value(v, openLevel)
	}
}

func (p *printer) datum(d *Datum) {
	switch {
	case d.Con == nil:
		separator := "("
		for _, field := range d.Fields {
			p.write(separator)
			p.item(field)
			separator = ", "
		}
		p.write(")")
	case d.Con.Decl.List:
		p.write("[")
		for separator := ""; d != nil && len(d.Fields) > 0; separator = "; " {
			p.write(separator)
			p.item(d.Fields[0])
			d, _ = d.Fields[1].(*Datum)
		}
		p.write("]")
	case d.Con.Decl.Record:
		separator := "{ "
		for i, field := range d.Fields {
			p.write(separator, d.Con.Fields[i].Name, " = ")
			p.item(field)
			separator = "; "
		}
		p.write(" }")
	default:
		p.write(d.Con.Name)
		p.arguments(d.Fields...)
	}
}

// updates writes nested calls of update, each with its key and value, around what first writes.
func (p *printer) updates(update string, keys, values []Value, first func()) {
	p.write(strings.Repeat(update+" (", len(keys)))
	first()
	for i, key := range keys {
		p.write(")")
		p.arguments(key, values[i])
	}
}

func (p *printer) sequence(elems []Value) {
	if len(elems) == 0 {
		p.write("Seq.empty")
		return
	}
	var indices, others []Value
	for i, elem := range elems {
		if i > 0 && (elem.Kind() == Hidden || Compare(elem, elems[0]) != 0) {
			indices, others = append(indices, Small(i)), append(others, elem)
		}
	}
	p.updates("Seq.upd", indices, others, func() {
		p.write("Seq.create")
		p.arguments(Small(len(elems)), elems[0])
	})
}

func (p *printer) mapping(m *Mapping) {
	keys, values := m.exceptions()
	switch m.kind {
	case MapKind:
		p.updates("Map.upd", keys, values, func() {
			p.write("Map.const")
			p.arguments(m.Fallback)
		})
	case SetKind:
		p.set(m.Fallback == Truth(true), keys)
	default:
		p.table(keys, values, m.Fallback)
	}
}

func (p *printer) set(complement bool, keys []Value) {
	change, start := "Set.add", "Set.empty"
	if complement {
		change, start = "Set.remove", "<everything>"
	}
	for i, key := range keys {
		if i > 0 {
			p.write("(")
		}
		p.write(change)
		p.arguments(key)
		p.write(" ")
	}
	p.write(start, strings.Repeat(")", max(len(keys)-1, 0)))
}

func (p *printer) table(args, results []Value, fallback Value) {
	name := "_"
	if len(args) > 0 {
		name = string("xyz"[p.binders%3]) + strings.Repeat("'", p.binders/3)
		p.binders++
		defer func() { p.binders-- }()
	}
	p.write("fun ", name, " -> ")
	for i, arg := range args {
		p.write("if ", name, " = ")
		p.item(arg)
		p.write(" then ")
		p.item(results[i])
		p.write(" else ")
	}
	p.value(fallback, openLevel)
}

func (p *printer) wp(outcomes []Value) {
	if len(outcomes) == 0 {
		p.write("fun _ -> True")
	}
	separator := "fun p -> p"
	for _, outcome := range outcomes {
		p.write(separator)
		p.arguments(outcome)
		separator = ` /\ p`
	}
}

func (p *printer) text(s string) {
	p.write(`"`)
	for s != "" {
		r, width := utf8.DecodeRuneInString(s)
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			p.write(`\`, `"\nrt`[i:i+1])
		case r != utf8.RuneError && unicode.IsPrint(r):
			p.write(s[:width])
		default:
			width = 1
			p.write(fmt.Sprintf(`\x%02x`, s[0]))
		}
		s = s[width:]
	}
	p.write(`"`)
}
