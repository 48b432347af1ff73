package diag

// An Entry says in one line what a code means.
type Entry struct {
	Code        Code
	Description string
}

// Catalog lists every code: the static ones, then the obligations, then the warnings.
func Catalog() []Entry {
	return []Entry{
		{Syntax, "The text does not follow the grammar."},
		{Name, "A name or a module is unknown, hidden, or declared but never defined."},
		{Type, "A term does not have the type that its place needs."},
		{Effect, "An effect is ill-formed, has no lift, or is used where none is allowed."},
		{Positivity, "A datatype is not strictly positive, or has no finite value."},
		{Admit, "A proof is skipped with `admit` or `assume`."},
		{Unsupported, "The program uses a feature that dm4f lacks."},
		{Limit, "The program is past one of dm4f's limits on size, depth or work."},
		{Internal, "dm4f met a fault of its own."},
		{Assertion, "An assertion was not proved."},
		{Precondition, "A call was not proved to meet the precondition of its function."},
		{Postcondition, "A function was not proved to meet its postcondition."},
		{Refinement, "A value was not proved to have its refined type."},
		{Division, "A divisor was not proved to be non-zero."},
		{Match, "A match was not proved to cover every value that can reach it."},
		{Termination, "A recursive call was not proved to decrease."},
		{MonadLaw, "An effect's `return` and `bind` were not proved to obey a monad law."},
		{LiftLaw, "A lift between effects was not proved to preserve `return` and `bind`."},
		{WP, "A WP was not proved to amount to a precondition and a postcondition."},
		{Vacuous, "Nothing satisfies a precondition, so the contract says nothing."},
	}
}

// Severity is "warning" or "error".
func (c Code) Severity() string {
	if c.IsWarning() {
		return "warning"
	}
	return "error"
}
