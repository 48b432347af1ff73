// Inferred and derived WPs, as values.
module Transformers
open St
open Kont

// An inferred WP has only the type that its function gives it.
// expect: type "cannot be inferred"
let inverse (#wp:COUNTER?.wp pos) (f:unit -> COUNTER int wp) : COUNTER int
  (requires fun s -> wp s (fun _ -> True)) =
  100 / f ()
let crash () : COUNTER int = inverse (fun () -> 0)

// Also in its inputs.
// expect: type "cannot be inferred"
let rd (h a:Type) = h -> M a
let ret (h a:Type) (x:a) : rd h a = fun _ -> x
let seq (h a b:Type) (m:rd h a) (f:a -> rd h b) : rd h b = fun s -> let x = m s in f x s
let ask (h:Type) (_:unit) : rd h h = fun s -> s
new_effect {
  RD (h:Type) : a:Type -> Effect
  with repr = rd h; return = ret h; bind = seq h; ask = ask h
}
let at0 (#wp:RD?.wp int int) (f:unit -> RD pos int wp) : Lemma
  (requires wp 0 (fun _ -> True))
  (ensures True) = ()
let high () : RD pos int = 100 / RD?.ask ()
let boom () : Lemma False = at0 high

// It has one value, whether a contract hides a call or not.
// expect: postcondition
let sets (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun (_, s) -> s = 1)
let vague () : COUNTER unit (ensures fun _ _ -> True) = COUNTER?.put 1
let p (f:unit -> COUNTER unit) : Pure prop (ensures fun r -> r <==> snd (reify (f ()) 0) = 1) =
  sets (fun () -> f ())
let boom () : Lemma False = let q = p vague in ()

// And whether a call is computed or not.
// expect: postcondition
let rec r (n:nat) : COUNTER unit = if n = 0 then vague () else r (n - 1)
let yes (n:nat{n = 0}) : Lemma (sets (fun () -> r n)) = ()
let boom () : Lemma False = yes 0

// A function that is given by name is known by its contract.
// expect: postcondition
let hidden () : Lemma (sets vague) = ()

// Recursion within one is not unfolded.
// expect: postcondition
let peek (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : COUNTER prop
  (ensures fun _ _ -> True) =
  wp 0 (fun _ -> True)
let rec liar (n:int) : COUNTER prop = let q = peek (fun () -> let p = liar n in assert p) in ~q
let bad (n:int) (h:int -> int) : Lemma (requires forall (x:int). h x > x) (ensures False) =
  let r = reify (liar n) 0 in
  ()
let boom () : Lemma False = bad 0 (fun x -> x + 1)

// An action is verified for functions, but its WP may be given one with two outcomes.
// expect: division
let id (a:Type) = unit -> M a
let ret (a:Type) (x:a) : id a = fun _ -> x
let seq (a b:Type) (m:id a) (f:a -> id b) : id b = fun _ -> let x = m () in f x ()
let twice (f:unit -> id int) : id int =
  fun _ ->
    let x = f () () in
    let y = f () () in
    100 / (1 + x - y)
new_effect { ID : a:Type -> Effect with repr = id; return = ret; bind = seq; twice = twice }
let boom () : Lemma False = let q = ID?.twice_wp (fun _ _ p -> p 0 /\ p 1) () (fun _ -> True) in ()

let sum (f:unit -> id int) : id int =
  fun _ ->
    let x = f () () in
    let y = f () () in
    x + y
new_effect { SUM : a:Type -> Effect with repr = id; return = ret; bind = seq; sum = sum }
let fine () : Lemma (SUM?.sum_wp (fun _ _ p -> p 0 /\ p 1) () (fun r -> r <= 2)) = ()

// Also if it runs that by way of a local function.
// expect: division
let twice (f:unit -> id int) : id int =
  fun _ ->
    let g = fun (u:unit) -> let z = f () () in z in
    let x = g () in
    let y = g () in
    100 / (1 + x - y)
new_effect { ID : a:Type -> Effect with repr = id; return = ret; bind = seq; twice = twice }
let boom () : Lemma False = let q = ID?.twice_wp (fun _ _ p -> p 0 /\ p 1) () (fun _ -> True) in ()

// A continuation that is made from a WP is not a constant function.
// expect: postcondition
let rec two (n:nat) : KONT int = if n = 0 then (if KONT?.both () then 1 else 2) else two (n - 1)
let run (#wp:KONT?.wp int) (f:unit -> KONT int wp) : KONT int wp = f ()
let rec bad (n:nat{n = 0}) (j:nat) : KONT int (ensures fun _ a -> a % 2 = 0) =
  if j > 0 then bad n (j - 1) else let x = run (fun () -> two n) in KONT?.halt x
let boom () : Lemma False = let _ = reify (bad 0 0) (fun x -> x) in ()

// One WP within another has the same value as outside.
// expect: postcondition
let safe (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun _ -> True)
let vague () : COUNTER unit (ensures fun _ _ -> True) = COUNTER?.put 1
let p (#w:COUNTER?.wp unit) (f:unit -> COUNTER unit w) : Pure prop
  (ensures fun r -> r <==> w 0 (fun (_, s) -> s = 1)) =
  safe (fun () -> assert (w 0 (fun (_, s) -> s = 1)))
let boom () : Lemma False = let q = p (fun () -> vague ()) in ()

// A continuation's WP is not read in two ways at once.
// expect: postcondition
let vague () : KONT int (fun k p -> forall x. k x p) = 1
let rec r (n:nat) : KONT int = if n = 0 then vague () else r (n - 1)
let f (n:nat{n = 0}) : KONT nat
  (requires fun k -> k n (fun x -> x = 1))
  (ensures fun k a -> k 0 (fun x -> x = 1)) =
  KONT?.halt 0
let rec bad (n:nat{n = 0}) (h:int -> int) (j:nat) : KONT int
  (requires fun _ -> forall x. h x > x)
  (ensures fun _ _ -> False) =
  if j > 0 then bad n h (j - 1)
  else
    let x = f n in
    let y = r x in
    KONT?.halt y
let boom () : Lemma False = let _ = reify (bad 0 (fun x -> x + 1) 0) (fun x -> x) in ()

// What is asked of a folded call is more than its WP.
// expect: postcondition
let rec one (n:nat) : KONT int = if n = 0 then 1 else one (n - 1)
let safe (#wp:KONT?.wp int) (f:unit -> KONT int wp) : prop =
  wp (fun x p -> x = 1 /\ p 0) (fun _ -> True)
let no (n:nat) : Lemma (~(safe (fun () -> one n))) = ()
let boom () : Lemma False = no 0

// So is what is asked of the elements of an unknown list.
// expect: postcondition
let p (l:list (pos -> int)) : Pure prop (ensures fun r -> ~r) =
  safe (fun () -> let m : list (int -> int) = l in COUNTER?.put 0)
let boom () : Lemma False = let q = p [] in ()

// An induction keeps no WP whose type has changed.
// expect: postcondition
let l (n:nat) (w:COUNTER?.wp (x:int{x < n})) (h:int -> int) : Lemma
  (requires w 0 (fun _ -> True) /\ (forall x. h x > x))
  (ensures w 0 (fun (x, _) -> x < 0)) = ()
let boom () : Lemma False = l 1 (fun s p -> p (0, s)) (fun x -> x + 1)

// As a formula, a continuation's WP has only the first measure of a loop in it.
let zero () : KONT int
  (requires fun k -> k 0 (fun _ -> True))
  (ensures fun k _ -> k 0 (fun _ -> True)) =
  0
let counts () : KONT int =
  let _ = zero () in
  let rec go (i:int) : int = if i < 10 then go (i + 1) else 0 in
  KONT?.halt 0

// expect: postcondition confirmed
let counts_falsely () : KONT int (ensures fun _ _ -> False) =
  let _ = zero () in
  let rec go (i:int) : int = if i < 10 then go (i + 1) else 0 in
  KONT?.halt 0

// A recursive call that stays folded is known exactly, and one that is computed only by contracts.
let plain (a:Type) = unit -> M a
let plain_return (a:Type) (x:a) : plain a = fun _ -> x
let plain_bind (a b:Type) (m:plain a) (f:a -> plain b) : plain b = fun _ -> let x = m () in f x ()
new_effect { PLAIN : a:Type -> Effect with repr = plain; return = plain_return; bind = plain_bind }
let plain_to_kont (a:Type) (m:plain a) : kont a = fun k -> let x = m () in k x
sub_effect PLAIN ~> KONT { lift = plain_to_kont }
let vague () : PLAIN int (ensures fun _ _ -> True) = 1
let rec at_last (n:int) : PLAIN int = if n <= 0 then vague () else at_last (n - 1)

// expect warning: vacuous
let both_ways (n:int{n = 0}) : KONT int
  (requires fun k -> k n (fun _ -> True) /\ ~(k 0 (fun _ -> True)))
  (ensures fun _ _ -> False) =
  1 / 0

// expect: precondition
let mixes (n:int{n = 0}) : KONT int =
  let x = both_ways n in
  let y = at_last x in
  KONT?.halt (1 / y)

// A WP may have no outcome at all.
let through (#a:Type) (#w:KONT?.wp a) (f:unit -> KONT a w) : KONT a w = f ()
let rec halts (n:nat) : KONT (x:int{False}) =
  if n = 0 then KONT?.halt 0 else through (fun () -> halts (n - 1))
