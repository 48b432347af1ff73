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

// A local function may get hold of an escape.
// expect: refinement
let cites () : K never int =
  let rec go (n:nat) : K never int =
    if n > 0 then go (n - 1) else K?.cc int never (fun k -> absurd k; 1 / 0)
  in
  go 0
let main () : int = reify (cites ()) (fun x -> x)

// A local lemma may run one.
// expect: refinement
let cites () : K never int =
  K?.cc int never (fun k ->
    let g (u:unit) : Lemma False = let _ = reify (k 0) (fun x -> x) in () in
    g ();
    1 / 0)
let main () : int = reify (cites ()) (fun x -> x)

// So may the check of a function that is passed on.
// expect: refinement
let use (k:unit -> never) (n:int) : int = 1 / n
let cites () : K never int = K?.cc int never (fun k -> use (fun () -> reify (k 0) (fun x -> x)) 0)
let main () : int = reify (cites ()) (fun x -> x)

// The rest of a computation may become a term, outside its domain.
// expect: postcondition
type r = | W : un:(never -> prop) -> r
let neg (v:r) (y:never) : prop = (v == W (fun (z:never) -> False))
let grab () : CONT r never = CONT?.reflect (fun k -> W (fun y -> neg (k y) y))
let rec f (l:list int) : CONT r int =
  match l with | _ :: t -> f t | [] -> let x = grab () in (match l with | _ :: t -> f t)
let run (l:list int) : r = reify (f l) (fun _ -> W (fun _ -> True))
let rec same (l:list int) : Lemma (run l == run []) = match l with | [] -> () | _ :: t -> same t
let differ (g:int -> bool) : Lemma
  (requires g 0)
  (ensures (fun (x:int) -> true) =!= (fun (x:int) -> false)) = ()
let tl0 (l:list int) (y:never) : prop = match l with | _ :: t -> neg (run t) y
let step () : Lemma (run [] == W (tl0 [])) = ()
let cong (l:list int) (v:r) : Lemma (requires forall m. run m == v) (ensures tl0 l == neg v) = ()
let rec same2 (l:list int) : Lemma (run l == run []) [SMTPat (run l)] = same l
let fix () : Lemma (run [] == W (neg (run []))) = step (); cong [] (run [])
let nofix (v:r) : Lemma (requires v == W (neg v)) (ensures False) = differ (fun _ -> true)
let boom () : Lemma False = fix (); nofix (run [])

// Recursion there is not followed for ever.
// expect: postcondition
type r = | W : un:(never -> bool) -> r
let grab () : CONT r never = CONT?.reflect (fun k -> W (fun y -> not (W?.un (k y) y)))
let rec f (n:int) : CONT r int = let x = grab () in f n
let l (h:int -> int) (v:r) : Lemma
  (requires (forall x. h x > x) /\ v == reify (f 0) (fun _ -> W (fun _ -> true)))
  (ensures False) = ()

// Code that proves things beside an escape can be called.
let rec sq (n:nat) : Lemma (n * n >= n) = if n > 0 then sq (n - 1)
let f (n:nat) : CONT int int =
  CONT?.callcc (fun k ->
    if n = 0 then k 1;
    assert (n > 0);
    sq n;
    10 / n + 1)
let g (n:nat) : CONT int int =
  let a = f n in
  let b = f (n + 1) in
  a + b
let l () : Lemma (reify (g 0) (fun x -> x) = 12) = ()

// A definition's own local functions are verified each time that they are reached.
// expect: division
let twice () : CONT int int =
  let mk =
    fun (d:int) ->
      let rec go (n:nat) : CONT int int =
        if n > 0 then go (n - 1)
        else
          let rec h (j:nat) : int = if j = 0 then 10 / d else h (j - 1) in
          CONT?.callcc (fun k -> h 0)
      in
      go 0
  in
  let a = mk 1 in
  let b = mk 0 in
  a + b
