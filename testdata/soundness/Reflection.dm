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

// An escape is a continuation too.
// expect: refinement
let cites () : CONT never int = CONT?.callcc (fun k -> assert (reify (k 0) (fun _ -> 0) = 1); 1 / 0)
let boom () : Lemma False = let _ = reify (cites ()) (fun x -> x) in ()
let main () : int = reify (cites ()) (fun x -> x)

// Another effect's contract says nothing of a continuation.
// expect: refinement
let mk () : St.COUNTER (unit -> CONT never int) (ensures fun _ _ -> True) =
  fun () -> CONT?.reflect (fun k -> absurd k; 1 / 0)
let boom () : Lemma False =
  let f, _ = reify (mk ()) 0 in
  let _ = reify (f ()) (fun x -> x) in
  ()

// A local function is not verified again.
let loop (n:nat) : CONT int int =
  CONT?.reflect (fun k -> let rec go (i:nat) : int = if i = 0 then 0 else k i + go (i - 1) in go n)
let two (n:nat) : CONT int int =
  let a = loop n in
  let b = loop n in
  a + b

let kk (r a:Type) = (a -> M r) -> M r
let ret (r a:Type) (x:a) : kk r a = fun k -> k x
let bnd (r a b:Type) (m:kk r a) (f:a -> kk r b) : kk r b = fun k -> m (fun x -> f x k)
let cc (r a b:Type) (body:(a -> kk r b) -> kk r a) : kk r a =
  fun k -> body (fun x -> fun _ -> k x) k
new_effect {
  K (r:Type) : a:Type -> Effect
  with repr = kk r; return = ret r; bind = bnd r; cc = cc r
}
let absurd (k:int -> K never never) : Lemma False = let _ = reify (k 0) (fun x -> x) in ()

// An escape may go to a lemma.
// expect: refinement
let cites () : K never int = K?.cc int never (fun k -> absurd k; 1 / 0)
let boom () : Lemma False = let _ = reify (cites ()) (fun x -> x) in ()

// Also by way of another function.
// expect: refinement
let body (k:int -> K never never) : K never int = absurd k; 1 / 0
let cites2 () : K never int = K?.cc int never body
let boom2 () : Lemma False = let _ = reify (cites2 ()) (fun x -> x) in ()

// Its type says nothing until it runs.
// expect: division
let use (k:int -> K never never) (n:int) : int = 1 / n
