// An effect's definition is verified as a pure term, and runs as DM. The one may learn nothing that the other skips.
module TwoReadings

type never = x:int{False}
let st (a:Type) = int -> M (a * int)
let ret (a:Type) (x:a) : st a = fun s -> x, s
let bnd (a b:Type) (m:st a) (f:a -> st b) : st b = fun s -> let x, s' = m s in f x s'

// Every argument is evaluated before the call, also one that only its result takes.
let adder (n:int{n <> 0}) : M (int -> int) = let q = 10 / n in fun y -> y + q
let late (m:unit -> st never) : st int = fun s -> adder 0 (fst (m () s)), s
let in_order (m:unit -> st int) : st int = fun s -> adder (1 + 1) (fst (m () s)), s
new_effect {
  LATE : a:Type -> Effect
  with repr = st; return = ret; bind = bnd; late = late; in_order = in_order
}
let six () : Lemma (reify (LATE?.in_order (fun () -> 1)) 0 = (6, 0)) = ()

// expect: refinement confirmed
let boom () : Lemma False = let _ = reify (LATE?.late (fun () -> 0)) 0 in ()

// A type that is written on a computation is checked by running it.
let refined : (unit -> M never) -> st int = fun (k:(unit -> M never){k () = 0}) s -> 1 / 0, s

// expect: effect "puts a refinement"
new_effect { REFINED : a:Type -> Effect with repr = st; return = ret; bind = bnd; act = refined }

let as_pure : (unit -> M int) -> st int = fun (k:unit -> int) s -> k (), s

// expect: effect "has no `M`"
new_effect { AS_PURE : a:Type -> Effect with repr = st; return = ret; bind = bnd; act = as_pure }

let as_written : (unit -> M int) -> st int = fun (k:unit -> M int) s -> k (), s
new_effect {
  AS_WRITTEN : a:Type -> Effect
  with repr = st; return = ret; bind = bnd; act = as_written
}

let ascribed (k:unit -> M never) : st int =
  fun s ->
    let _ = (k <: Pure (unit -> M never) (requires True) (ensures fun f -> f () = 0)) in
    1 / 0, s

// expect: effect "puts a contract"
new_effect { ASCRIBED : a:Type -> Effect with repr = st; return = ret; bind = bnd; act = ascribed }

// An abbreviation may hold the specification.
let peeking = f:(unit -> M never) -> M (x:int{f () = 0})
let peek : peeking = fun f -> 0
let abbreviated (k:unit -> M never) : st int = fun s -> let _ = peek k in 1 / 0, s

// expect: effect "`f` is a computation"
new_effect {
  ABBREVIATED : a:Type -> Effect
  with repr = st; return = ret; bind = bnd; act = abbreviated
}

// A pair that gets returns is evaluated once, though a WP may allow several results.
let both (x:int) : (unit -> int) * (unit -> int) = (fun () -> x), (fun () -> x)
let compares (k:unit -> M int) : st int =
  fun s ->
    let f, g = (both (k ()) <: (unit -> M int) * (unit -> M int)) in
    (if f () = g () then 0 else 1 / 0), s
new_effect { PAIRED : a:Type -> Effect with repr = st; return = ret; bind = bnd; act = compares }
let zero () : Lemma (PAIRED?.act_wp (fun () p -> p 0 /\ p 1) 0 (fun (r, _) -> r = 0)) = ()

// expect: postcondition
let boom () : Lemma False = let _ = PAIRED?.act_wp (fun () p -> p 0 /\ p 1) 0 (fun _ -> True) in ()
