package stacks

import "fmt"

// A transformer holds the bodies of one layer's definitions.
type transformer struct {
	repr, ret, bind, lift string
	// input names the input that the layer adds, if it adds one.
	input string
	// opaque is true if the handlers of lower layers cannot reach through it.
	opaque  bool
	actions []ownAction
}

type ownAction struct {
	name string
	kind Kind
	body string
}

// pass lifts a handler of the level below by giving the layer's input to each of its computations.
func (t transformer) pass(handler string, computations ...string) string {
	if t.opaque {
		return ""
	}
	if t.input != "" {
		handler = fmt.Sprintf("fun %s -> %s", t.input, handler)
	}
	for _, name := range computations {
		if t.input != "" {
			name = fmt.Sprintf("(fun () -> %s () %s)", name, t.input)
		}
		handler += " " + name
	}
	return handler
}

func (w *writer) transformer(layer Layer) transformer {
	switch layer {
	case Reader:
		return w.reader()
	case Writer:
		return w.writer()
	case State:
		return w.state()
	case Exceptions:
		return w.exceptions()
	case Continuations:
		return w.continuations()
	case identity:
	}
	return transformer{repr: "unit -> M a", ret: "fun _ -> x", bind: "fun _ -> let x = m () in f x ()"}
}

func (w *writer) reader() transformer {
	return transformer{
		repr: "int -> " + w.below("a"), input: "env",
		ret:  "fun _ -> " + w.give("a", "x"),
		bind: "fun env -> " + w.then("a", "b", "m env", "x", "f x env"),
		lift: "fun _ -> m",
		actions: []ownAction{
			{"ask", Query, "fun env -> " + w.give("int", "env")},
			{"local", Local, "fun _ -> body () n"},
		},
	}
}

func (w *writer) writer() transformer {
	return transformer{
		repr: w.below("a * int"),
		ret:  w.give("a * int", "x, 0"),
		bind: w.then("a * int", "b * int", "m", "x, first",
			w.then("b * int", "b * int", "f x", "y, second", w.give("b * int", "y, first + second"))),
		lift:    w.then("a", "a * int", "m", "x", w.give("a * int", "x, 0")),
		actions: []ownAction{{"tell", Command, w.give("unit * int", "(), n")}},
	}
}

func (w *writer) state() transformer {
	return transformer{
		repr: "int -> " + w.below("a * int"), input: "s",
		ret:  "fun s -> " + w.give("a * int", "x, s"),
		bind: "fun s -> " + w.then("a * int", "b * int", "m s", "x, s'", "f x s'"),
		lift: "fun s -> " + w.then("a", "a * int", "m", "x", w.give("a * int", "x, s")),
		actions: []ownAction{
			{"get", Query, "fun s -> " + w.give("int * int", "s, s")},
			{"put", Command, "fun _ -> " + w.give("unit * int", "(), n")},
		},
	}
}

func (w *writer) exceptions() transformer {
	const a, b = "either int a", "either int b"
	return transformer{
		repr: w.below(a),
		ret:  w.give(a, "Inr x"),
		bind: w.then(a, b, "m", "r", "match r with | Inl e -> "+w.give(b, "Inl e")+" | Inr x -> f x"),
		lift: w.then("a", a, "m", "x", w.give(a, "Inr x")),
		actions: []ownAction{
			{"raise", Exit, w.give(a, "Inl n")},
			{"catch", Catch, w.then(a, a, "body ()", "r", "match r with | Inl _ -> handler () | ok -> "+w.give(a, "ok"))},
		},
	}
}

func (w *writer) continuations() transformer {
	return transformer{
		repr: "(a -> " + w.below("int") + ") -> " + w.below("int"), opaque: true,
		ret:  "fun k -> k x",
		bind: "fun k -> m (fun x -> f x k)",
		lift: "fun k -> " + w.then("a", "int", "m", "x", "k x"),
		actions: []ownAction{
			{"halt", Exit, "fun _ -> " + w.give("int", "n")},
			{"callcc", CallCC, "fun k -> body (fun x _ -> k x) k"},
		},
	}
}
