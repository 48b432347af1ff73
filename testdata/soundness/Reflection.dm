// A proof may run a continuation where the code does not. Callers must check those runs too.
module Reflection
open Cont

type never = x:int{False}

let asserts () : CONT int int = CONT?.reflect (fun k -> assert (k 0 = k 0); k 1)
let fine () : CONT int int = 1 / (1 + asserts ())

// expect: division confirmed
let crash () : CONT int int = 1 / asserts ()

let absurd (k:int -> never) : Lemma False = let _ = k 0 in ()
let cites () : CONT never int = CONT?.reflect (fun k -> absurd k; 1 / 0)

// expect: refinement
let boom () : Lemma False = let _ = reify (cites ()) (fun x -> x) in ()

let use (k:int -> never) (n:int) : int = 1 / n
let passes (n:int) : CONT never int = CONT?.reflect (fun k -> let _ = use k n in k 0)

// expect: refinement
let boom () : Lemma False = let _ = reify (passes 0) (fun x -> x) in ()

// expect: effect "a measure cannot run a continuation"
let rec measured (n:nat) : CONT never int (decreases fun k -> k 0) =
  if n > 0 then measured (n - 1) else 1 / 0

let rec counted (n:nat) : CONT int int (decreases fun k -> n) = if n > 0 then counted (n - 1) else 0
