package wp

import (
	"dm4f/core"
	"dm4f/internal/diag"
)

// Diagnostic says that the obligation may fail, and where the clause is that it would break.
func (o *Obligation) Diagnostic() *diag.Diagnostic {
	d, label := diag.New(o.Code, o.Span, "%s", o.message()), "this may not hold"
	d.Definition = o.entry.name
	if o.Code != diag.Refinement {
		d.Also(o.result, "with this result")
	} else if !o.result.IsZero() {
		d.Span = o.result
	}
	switch o.Code {
	case diag.Division:
		label = "this may be 0"
	case diag.Termination:
		label = "this must decrease"
	case diag.MonadLaw, diag.LiftLaw:
		d.Note("The law: %s", o.Law.Statement)
	case diag.WP:
		d.Note("A WP must say what is required, and then that the postcondition holds of every possible outcome. It may use its postcondition only under `/\\`, `forall`, `if`, `match` and right of `==>`.")
	case diag.Refinement:
		if alias, named := o.written.(*core.Alias); named && o.Clause.File != o.Span.File {
			return d.Note("`%s` is `%s`.", core.Show(alias), core.Show(core.Resolve(alias)))
		}
	default:
	}
	if o.Clause == o.Span || o.Code == diag.Assertion && o.Span.Contains(o.Clause) && o.Clause.End-o.Clause.Start >= o.Span.End-o.Span.Start-int32(len("assert ()")) {
		return d
	}
	return d.Also(o.Clause, label)
}

func (o *Obligation) message() string {
	subject := "`" + o.Subject + "`"
	switch o.Code {
	case diag.Assertion:
		return "this assertion may fail"
	case diag.Precondition:
		if o.resumes {
			return "`" + o.entry.name + "` may pass its continuation a result that the contract does not allow for"
		}
		if o.Subject == "" {
			return "the precondition of this call may not hold"
		}
		return "the precondition of " + subject + " may not hold here"
	case diag.Postcondition:
		if o.Subject == "" {
			return "this may not meet the postcondition that is expected of it"
		}
		return subject + " may not meet its postcondition"
	case diag.Refinement:
		what := "this"
		if o.within {
			what = "a part of this"
		}
		if o.written == nil {
			return what + " may not have the type that is expected"
		}
		return what + " may not have the type `" + core.Show(o.written) + "`"
	case diag.Division:
		return "this may divide by zero"
	case diag.Match:
		return "this match may have no case for the value"
	case diag.Termination:
		return "this call of " + subject + " may not terminate"
	case diag.MonadLaw:
		return "`" + o.entry.name + "` may not be a monad: the " + o.Subject + " law may not hold"
	case diag.LiftLaw:
		if o.Subject == "PURE" {
			return "this lift may differ from the one that `return` gives"
		}
		return "this lift may not be a monad morphism: it may not preserve `" + o.Subject + "`"
	case diag.WP:
		return "this WP may not be a pre/post pair"
	default:
		return "nothing satisfies this `requires`, so " + subject + " is proved of no input at all"
	}
}

// Hidden lists the functions that the obligation's definition calls, and knows only by their contracts.
func (o *Obligation) Hidden() []*core.Def { return o.entry.hidden }
