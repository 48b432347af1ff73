// An effect's arguments agree if they are built alike, however they are spelled.
module EffectArguments
open St

// One name may mean two fields.
// expect: type
type p = | C : a:int -> b:int -> p
let high () : STATE (x:int{x > C?.a (C 5 0)}) int = 100 / (STATE?.get () - 1)
type q = | C : b:int -> a:int -> q
let low () : STATE (x:int{x > C?.a (C 5 0)}) int = high ()

// Or two variables.
// expect: type
type above (n x:int) = x:int{x > n}
type below (n x:int) = n:int{x > n}
let high () : STATE (above 5 5) int = 100 / (STATE?.get () - 1)
let low () : STATE (below 5 5) int = high ()

// The names of bound variables do not matter, nor does layout.
let read () : STATE (x:int{x > 0 /\ (forall (k:nat). k < x ==> k + 1 <= x)}) int =
  100 / STATE?.get ()
let renamed () : STATE (y:int{(y > 0) /\ (forall (j:nat). j < y ==> j + 1 <= y)}) int = read ()
let again () : STATE (above 5 5) int = high ()
