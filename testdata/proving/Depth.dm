// Recursion that is followed outside any one call must not exhaust the stack.
module Depth
open Kont

let rec up (i n:int) : nat -> nat =
  if i >= n then (fun x -> x) else (let z = i in fun x -> 1 + up (i + 1) n x)

// expect: limit "computing `up`"
let far () : Lemma (up 0 1000000 0 = 1000000) = ()

let near () : Lemma (up 0 1000 0 = 1000) = ()

// expect: termination
let resumes () : KONT int =
  let h =
    KONT?.callcc (int -> KONT int) int (fun k -> let rec go (i:int) : KONT int = k go in go)
  in
  h 0

let two (#a:Type) (f:a -> a) (x:a) : a = f (f x)
let deeper (k:int -> int) : int -> int = fun x -> 1 + k x
let sixteen () : Lemma (two two two deeper (fun x -> x) 0 = 16) = ()

// expect: limit "nests more than"
let tower () : Lemma (two two two two deeper (fun x -> x) 0 = 65536) = ()
