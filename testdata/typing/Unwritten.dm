// What is left out of a call or a signature does not change the meaning of the rest.
module Unwritten
open St

let skip () : COUNTER unit = ()
let first (#wp:COUNTER?.wp unit) (n:int) (f:unit -> COUNTER unit wp) : int = n
let two (#v:COUNTER?.wp unit) (#w:COUNTER?.wp unit) (g:unit -> COUNTER unit w)
  (f:unit -> COUNTER unit v) : int =
  0

// A function whose WP is inferred is evaluated in its turn.
// run: reify (after_an_argument ()) 0 gives (0, 2)
let after_an_argument () : COUNTER int (ensures fun _ (_, s) -> s = 2) =
  first (COUNTER?.put 1; 0) (COUNTER?.put 2; skip)
let after_another () : COUNTER int (ensures fun _ (_, s) -> s = 2) =
  two (COUNTER?.put 1; skip) (COUNTER?.put 2; skip)
let after_the_callee (g:(#wp:COUNTER?.wp unit -> (unit -> COUNTER unit wp) -> int)) : COUNTER int
  (ensures fun _ (_, s) -> s = 2) =
  (COUNTER?.put 1; g) (COUNTER?.put 2; skip)

// expect: division
let too_early () : COUNTER int = first (1 / COUNTER?.get ()) (COUNTER?.put 2; skip)

// An inferred WP is not taken for a written one.
// expect: type
let safe (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun _ -> True)
let w : COUNTER?.wp unit = fun s p -> p ((), s)
let inferred () : STATE (x:int{safe skip}) int = 1
let written () : STATE (x:int{let g = skip in safe #w g}) int = inferred ()

// A lambda does not bind the name of an implicit parameter that it leaves out.
let at_zero (f:(#n:int -> int -> int)) : int = f #0 1
let not_captured () : Lemma (let n = 5 in at_zero (fun x -> x + n) = 6) = ()
let bound () : Lemma (let n = 5 in at_zero (fun #n x -> x + n) = 1) = ()

// A signature sees the variables of an or-pattern, and not those that they hide.
let y = 0
let above (Inl y | Inr y) (z:int{z > y}) : Pure int (ensures fun r -> r > y) = z
let fine : int = above (Inr 5) 6

// expect: refinement
let below : int = above (Inl 5) 1

// A type has a `let` of its own.
// expect: type "declared as a type"
val t : Type
let t = 1
and u = 2
