package interp

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A site is a party to a contract: a call that supplies an argument, or the place that a value came from.
type site struct {
	span source.Span
	role role
	// argument is where this site's argument came from, and next is the site of the one after it.
	argument, next *site
	// nesting counts the terms around a call, each of which holds a frame of Go's stack.
	nesting int
	// def is the definition whose result this is.
	def *core.Def
}

type role uint8

const (
	calling   role = iota // a call
	passing               // an argument, or a term with a written type
	returning             // the result of a definition, or of a term with a written contract
	admitting             // an input of a run, which is yet to be checked
	admitted              // an input of a run, whose promises are checked again as it is used
	trusted               // the call of a definition on its admitted inputs
)

// loopedSite answers for itself and for all its arguments.
func loopedSite(at source.Span, role role) *site {
	s := &site{span: at, role: role}
	s.argument, s.next = s, s
	return s
}

// site is that of a call. Any arguments beyond args are blamed on the whole of it.
func (c *compiler) site(at source.Span, args []core.Term) *site {
	sites := make([]site, 2*len(args)+2)
	for i := 0; i < len(sites); i += 2 {
		call, argument := &sites[i], &sites[i+1]
		*argument = site{span: at, role: passing, argument: argument, next: argument}
		*call = site{span: at, argument: argument, next: call, nesting: c.scope.nesting}
		if i/2 < len(args) {
			argument.span, call.next = args[i/2].At(), &sites[i+2]
		}
	}
	return &sites[0]
}

// after is the site once n arguments are used up.
func (s *site) after(n int) *site {
	for ; n > 0 && s.next != s; n-- {
		s = s.next
	}
	return s
}

// behind is the site with n arguments before its own, which were checked where they were given.
func (s *site) behind(n int) *site {
	for ; n > 0 && s.next != s; n-- {
		earlier := *s
		earlier.next = s
		s = &earlier
	}
	return s
}

func (s *site) isInput() bool { return s.role == admitting || s.role == admitted }

// blame is the stop for a clause that the site has broken.
func (s *site) blame(code diag.Code, values ...named) *stop {
	broken := failure(code, s.span, "", values...)
	broken.misfit = s.role == passing && code != diag.Refinement
	switch {
	case s.isInput():
		broken.cause, broken.message = excluded, "an input does not have its type"
	case broken.misfit:
		broken.message = "this function breaks the contract of the place where it is used"
	case code == diag.Precondition:
		broken.message = "this call does not meet its precondition"
	case code == diag.Refinement && s.def != nil:
		broken.message = "the result of `" + s.def.Name + "` does not have its refined type"
	case code == diag.Refinement:
		broken.message = "this value does not have its refined type"
	case s.def != nil:
		broken.at, broken.message = s.def.Span, "`"+s.def.Name+"` does not meet its postcondition"
	default:
		broken.message = "this does not meet its postcondition"
	}
	return broken
}

// valueName is what to call the value that the site supplied.
func (s *site) valueName() string {
	if s.role == returning {
		return "result"
	}
	return quote(s.span, "value")
}
