// A lift from `READER h` to `STATE h`. With it, code that only looks at the state can say so in its
// type. It has a module of its own because two paths between the same effects are an error: once it
// is open, an effect of yours cannot take lifts from both `READER` and `STATE`.
module ReadOnly

private let of_reader (h a:Type) (m:Reader.reader h a) : State.st h a = fun s -> let x = m s in x, s

// The setting is the current state.
sub_effect Reader.READER (h:Type) ~> State.STATE h { lift = of_reader h }
