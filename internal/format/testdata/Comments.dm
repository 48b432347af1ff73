(* A block comment
     keeps its own layout. *)

// Before a declaration.
let a = 1 // after it
let b (* inside *) = 2

// Apart from both neighbours.

type shape =
  // The simplest.
  | Dot // no size
  | Square of pos

let steps () =
  // First.
  let x = 1 in // one

  f x;

  // Last.
  if x > 0 then begin
    g x
    // Nothing more.
  end
  // Otherwise.
  else h x

let sign n =
  match n with
  // Zero.
  | 0 -> 0 // itself

  | _ ->
    // Anything else.
    1

let invariant s =
  s > 0 // positive
  // And small.
  /\ s < 10

new_effect {
  E : a:Type -> Effect
  with repr = r // the type
     ; return = ret // the unit
     // The rest.
     ; bind = b
}

let lines =
  "one
two"
// The end.
