package smt

import (
	"fmt"
	"strconv"
	"strings"
)

// A printer writes a term as SMT-LIB, naming what is shared with nested lets, which solvers read
// far faster than definitions. A closed term is named at the top. One with loose variables is
// named just inside the nearest binder, as it means something else under another.
type printer struct {
	names      *names
	out        strings.Builder
	lets       int
	quantified bool // whether a quantifier has been written

	global scope
	local  scope
	bound  []string // the variables in scope, innermost last
}

type scope map[*Term]string

// closed writes a closed formula.
func (p *printer) closed(t *Term) {
	p.global = scope{}
	p.withLets(t, p.global, sharedClosedTerms(t))
}

// sharedClosedTerms lists the closed terms to name, each after its sub-terms. One that occurs
// under a binder counts as shared, since the term around it may be written more than once.
func sharedClosedTerms(root *Term) []*Term {
	var uses byTerm[uint8]
	var order []*Term
	new(Walker).Walk(root, func(t *Term) {
		order = append(order, t)
		for _, arg := range t.Args {
			if t.Closed() && uses.get(arg) == 0 {
				uses.set(arg, 1)
			} else {
				uses.set(arg, 2)
			}
		}
	})
	var shared []*Term
	for _, t := range order {
		if t.Closed() && uses.get(t) > 1 && isWorthNaming(t) {
			shared = append(shared, t)
		}
	}
	return shared
}

// sharedOpenTerms lists the terms to name in the body of a binder, each after its sub-terms.
func sharedOpenTerms(body *Term) []*Term {
	uses := map[*Term]int{}
	var order, shared []*Term
	var count func(t *Term)
	count = func(t *Term) {
		if uses[t]++; uses[t] > 1 || t.Closed() {
			return
		}
		if t.Op != OpForall {
			for _, arg := range t.Args {
				count(arg)
			}
		}
		order = append(order, t)
	}
	count(body)
	for _, t := range order {
		if uses[t] > 1 && isWorthNaming(t) {
			shared = append(shared, t)
		}
	}
	return shared
}

func isWorthNaming(t *Term) bool {
	const longString = 32
	return len(t.Args) > 0 && t.Op != OpTrigger || t.Op == OpStr && len(t.text) > longString || t.number.large != nil
}

func (p *printer) withLets(t *Term, named scope, shared []*Term) {
	for _, s := range shared {
		p.lets++
		name := "t" + strconv.Itoa(p.lets)
		p.write("\n (let ((", name, " ")
		p.term(s)
		p.write("))")
		named[s] = name
	}
	if len(shared) > 0 {
		p.write("\n ")
	}
	p.term(t)
	p.write(strings.Repeat(")", len(shared)))
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out.WriteString(part)
	}
}

func (p *printer) term(t *Term) {
	named := p.local
	if t.Closed() {
		named = p.global
	}
	if name, ok := named[t]; ok {
		p.write(name)
		return
	}
	if t.Op == OpForall {
		p.forall(t)
		return
	}
	if len(t.Args) == 0 {
		p.write(p.head(t))
		return
	}
	p.write("(", p.head(t))
	for _, arg := range t.Args {
		p.write(" ")
		p.term(arg)
	}
	p.write(")")
}

func (p *printer) head(t *Term) string {
	switch t.Op {
	case OpBool:
		return t.label()
	case OpInt:
		if t.number.sign() < 0 {
			return "(- " + t.number.neg().String() + ")"
		}
		return t.number.String()
	case OpStr:
		return quote(t.text)
	case OpConst:
		return p.names.constant(t)
	case OpBound:
		return p.bound[len(p.bound)-1-t.Index]
	case OpApp:
		return p.names.function(t.Symbol)
	case OpApply:
		return p.names.applier(t.Args[0].Sort)
	case OpStringOfInt:
		return p.names.decimal()
	case OpConstArray:
		if value := t.Args[0]; value.isLiteral() && len(value.Args) == 0 && value.number.sign() >= 0 && hasEvidentSize(t.Sort.Args[0]) {
			return "(as const " + p.names.sort(t.Sort) + ")"
		}
		return p.names.filler(t.Sort)
	case OpConstruct:
		return p.names.constructor(t.Constructor)
	case OpIs:
		return "(_ is " + p.names.constructor(t.Constructor) + ")"
	case OpField:
		return p.names.field(t.Constructor, t.Index)
	default:
		return t.Op.String()
	}
}

func (p *printer) forall(t *Term) {
	outerScope, outerVars := p.local, len(p.bound)
	p.bound = append(p.bound, make([]string, len(t.Vars))...)
	p.quantified = true
	p.write("(forall (")
	for i, sort := range t.Vars {
		name := "?x" + strconv.Itoa(outerVars+i)
		p.bound[len(p.bound)-1-i] = name
		p.write("(", name, " ", p.names.sort(sort), ")")
	}
	p.write(") ")
	if triggers := t.Args[1:]; len(triggers) == 0 {
		p.open(t.Args[0])
	} else {
		p.write("(! ")
		p.open(t.Args[0])
		for _, trigger := range triggers {
			p.write(" :pattern (")
			for _, pattern := range trigger.Args {
				p.open(pattern)
			}
			p.write(")")
		}
		p.write(")")
	}
	p.write(")")
	p.local, p.bound = outerScope, p.bound[:outerVars]
}

// open writes a term that stands directly under a binder.
func (p *printer) open(t *Term) {
	p.local = scope{}
	p.withLets(t, p.local, sharedOpenTerms(t))
}

// quote spells each byte as the character with its code. A backslash could begin an escape, so it is escaped too.
func quote(bytes string) string {
	out := []byte{'"'}
	for _, c := range []byte(bytes) {
		if needsEscape(rune(c)) {
			out = fmt.Appendf(out, `\u{%x}`, c)
		} else {
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}

func needsEscape(c rune) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }
