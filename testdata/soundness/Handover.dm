// A proof takes its continuation for a total function. So a caller checks it whole, or sees the proof again.
module Handover
open Cont

type never = x:int{False}

let kk (r a:Type) = (a -> M r) -> M r
let ret (r a:Type) (x:a) : kk r a = fun k -> k x
let bnd (r a b:Type) (m:kk r a) (f:a -> kk r b) : kk r b = fun k -> m (fun x -> f x k)
let shift (r a:Type) (body:(a -> M r) -> M r) : kk r a = fun k -> body k
let cc (r a b:Type) (body:(a -> kk r b) -> kk r a) : kk r a = fun k -> body (fun x _ -> k x) k
new_effect {
  K (r:Type) : a:Type -> Effect
  with repr = kk r; return = ret r; bind = bnd r; shift = shift r; cc = cc r
}

let absurd (k:int -> never) : Lemma False = let _ = k 0 in ()
let no_escape (k:int -> K never never) : Lemma False = let _ = reify (k 0) (fun x -> x) in ()

// An action may hand it over as a pure function.
let shifts () : K never int = K?.shift int (fun k -> absurd k; 1 / 0)

// expect: refinement
let boom () : Lemma False = let _ = reify (shifts ()) (fun x -> x) in ()

// The function that gets it may stand in data.
type box = { body : (int -> K never never) -> K never int }
let boxed : box = { body = (fun k -> no_escape k; 1 / 0) }
let unboxes () : K never int = K?.cc int never boxed.body

// expect: refinement
let boom () : Lemma False = let _ = reify (unboxes ()) (fun x -> x) in ()

// The action may go by another name.
let renamed = K?.cc int never
let uses () : K never int = renamed (fun k -> no_escape k; 1 / 0)

// expect: refinement
let boom () : Lemma False = let _ = reify (uses ()) (fun x -> x) in ()

// A local recursive function may reach it through a closure.
let loops (n:nat) : CONT never int =
  CONT?.reflect (fun k ->
    let g = fun () -> absurd k in
    let rec go (i:nat) : never = if i > 0 then go (i - 1) else (g (); 1 / 0) in
    go n)

// expect: refinement
let boom (n:nat) : Lemma False = let _ = reify (loops n) (fun x -> x) in ()

// `reify` goes past a contract that speaks of it.
let inner () : CONT never int (requires fun k -> k 0 (fun _ -> True)) (ensures fun _ _ -> True) =
  CONT?.reflect (fun k -> assert (k 0 = 0); 1 / 0)
let outer () : CONT never int = inner ()

// expect: refinement
let boom () : Lemma False = let _ = reify (outer ()) (fun x -> x) in ()

// An ascription may run an input.
let rd (a:Type) = (unit -> M never) -> M a
let rd_return (a:Type) (x:a) : rd a = fun _ -> x
let rd_bind (a b:Type) (m:rd a) (f:a -> rd b) : rd b = fun k -> let x = m k in f x k
new_effect { R : a:Type -> Effect with repr = rd; return = rd_return; bind = rd_bind }
let ascribes () : R int = (() <: R unit (ensures fun k _ -> k () (fun _ -> True))); 1 / 0

// expect: refinement
let boom () : Lemma False = let _ = reify (ascribes ()) (fun _ -> 0) in ()

// It may go to a function whose signature is assumed first.
let hopeless (k:int -> never) : Pure never (requires False) (ensures fun _ -> True) = 0
let hopeful (k:int -> never) : never = absurd k; hopeless k
let gives () : K never int = K?.shift int hopeful

// expect: refinement
let boom () : Lemma False = let _ = reify (gives ()) (fun x -> x) in ()

// It may leave within the answer.
type counter = nat -> int
let keeps () : K counter int = K?.shift int (fun k -> fun (x:nat) -> k x x)

// expect: division
let divides () : K counter int = 10 / keeps ()

// expect: termination
let rec spins (n:int) : K counter int = let x = keeps () in 1 + spins n

// A `requires` may be met because the continuation fails.
let guarded (n:int) : CONT int int
  (requires fun k -> k 0 (fun _ -> True) /\ n <> 0)
  (ensures fun _ _ -> True) =
  halt (1 / n)
let relies (n:int) : CONT int int (requires fun k -> k 0 (fun _ -> True) ==> n <> 0) = guarded n

// expect: division confirmed
let boom () : Lemma False = let _ = reify (10 / relies 0) (fun x -> x) in ()

// An assertion runs it.
let compares () : K int int = K?.shift int (fun k -> assert (k 0 = k 0); k 1)

// expect: division confirmed
let crashes () : K int int = 10 / compares ()

// Where the proof is seen again, or a contract says how it runs, the rest owes only what those runs need.
let one (r:Type) : K r int = K?.shift int (fun k -> k 1)
let by_proof (r:Type) : K r int = 10 / one r
let stated (#r:Type) () : CONT r int (fun k p -> k 1 p) = 1
let between (#r:Type) () : CONT r int = stated ()
let by_contract (#r:Type) (k:int -> r) : r = reify (10 / between #r ()) k

// expect: division unconfirmed "checked on every input"
type carrier = { run : (int -> int) -> int }
let carried : carrier = { run = (fun k -> k 1) }
let in_data () : K int int = K?.shift int carried.run
let by_neither () : K int int = 10 / in_data ()

// It may stand behind a recursive function of DM.
let rec down (k:int -> M int) (n:int) : M int = if n > 0 then down k (n - 1) else k n
let shift_down (body:(int -> M int) -> kk int int) : kk int int =
  fun k -> body (down k) (fun x -> x)
new_effect {
  D : a:Type -> Effect
  with repr = kk int; return = ret int; bind = bnd int; shift = shift_down
}
let hides (k:int -> int) : D int (fun c p -> forall x. c x p) = k 0
let applies (f:((int -> int) -> D int) -> D int) : D int = f (fun k -> hides k)
let goes_down () : D int = applies D?.shift

// expect: division confirmed
let crashes () : int = reify (10 / goes_down ()) (fun x -> x)

// A local function that captures it has its type only where it runs.
// expect: division
let never_runs (m:nat) : kk never int =
  fun k ->
    let rec go (n:nat) : M never = if n > 0 then go (n - 1) else k 0 in
    let rec skip (n:nat) (f:unit -> M int) : M int = if n > 0 then skip (n - 1) f else 0 in
    let _ = skip m (fun () -> go m) in
    1 / 0

// One that cannot reach it changes nothing.
let beside (n:nat) : CONT int int =
  let rec go (i:nat) : int = if i > 0 then go (i - 1) else 1 in
  CONT?.reflect (fun k -> k 1 + go n)
let by_beside (n:nat) : CONT int int = 10 / beside n

// An action may make the pure function that gets it.
let make () : kk never ((int -> never) -> never) =
  fun c -> c (fun (k:int -> never) -> assert (k 0 = 0); 1 / 0)
new_effect {
  MAKER : a:Type -> Effect
  with repr = kk never; return = ret never; bind = bnd never; shift = shift never; make = make
}
let made () : MAKER ((int -> never) -> never) = MAKER?.make ()
let shifter = MAKER?.shift int
let joins () : MAKER int = let body = made () in shifter body

// expect: refinement
let boom () : Lemma False = let _ = reify (joins ()) (fun x -> x) in ()
