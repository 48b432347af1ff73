// Open this module to call `READER h` code from `STATE h`, and from the effects above that: its type
// then shows that it leaves the state alone. The lift stands apart because two paths between the
// same effects are an error. With it, an effect of yours could not take both `READER` and `STATE`.
module ReadOnly

private let of_reader (h a:Type) (m:Reader.reader h a) : State.st h a = fun s -> let x = m s in x, s

// The setting is the current state.
sub_effect Reader.READER (h:Type) ~> State.STATE h { lift = of_reader h }
