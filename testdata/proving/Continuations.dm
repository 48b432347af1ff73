// Proofs about functions that take continuations, and about functions as values.
module Continuations
open Kont

let rec fib (n:nat) : int = if n < 2 then n else fib (n - 1) + fib (n - 2)
let rec cf (n:nat) (k:int -> int) : int =
  if n < 2 then k n else cf (n - 1) (fun a -> cf (n - 2) (fun b -> k (a + b)))
let rec ok (n:nat) (k:int -> int) : Lemma (cf n k = k (fib n)) =
  if n >= 2 then begin
    ok (n - 1) (fun a -> cf (n - 2) (fun b -> k (a + b)));
    ok (n - 2) (fun b -> k (fib (n - 1) + b))
  end

let rec fibk (n:nat) : KONT int = if n < 2 then n else fibk (n - 1) + fibk (n - 2)
let rec also (n:nat) (k:int -> int) : Lemma (reify (fibk n) k = k (fib n)) =
  if n >= 2 then begin
    also (n - 1) (fun a -> reify (fibk (n - 2)) (fun b -> k (a + b)));
    also (n - 2) (fun b -> k (fib (n - 1) + b))
  end

// expect: termination
let rec endless (n:nat) (k:int -> int) : int = cf n (fun a -> if a >= 0 then endless a k else 0)

// expect: precondition "pass its continuation a result"
let more (x:int) : KONT int (requires fun k -> k x (fun _ -> True)) (ensures fun _ _ -> True) =
  x + 1

// A continuation with two parameters keeps the type of the result.
let co (a:Type) = (a -> int -> M int) -> int -> M int
let ret (a:Type) (x:a) : co a = fun k s -> k x s
let bnd (a b:Type) (m:co a) (f:a -> co b) : co b = fun k s -> m (fun x t -> f x k t) s
new_effect { CO : a:Type -> Effect with repr = co; return = ret; bind = bnd }
let rec a (n:nat) : CO nat = if n = 0 then 0 else a (n - 1)
let g (f:unit -> CO nat) : CO nat = f ()

// expect: refinement
let wrong (f:unit -> CO int) : CO nat = f ()

let adder (n:int) : int -> int = fun x -> x + n
let differ () : Lemma (adder 1 =!= adder 2) = ()

// expect: postcondition
let agree () : Lemma ((fun (x:nat) -> x) =!= (fun (x:nat) -> abs x)) = ()

// A WP may be recursive, and generic in another.
let rec iter_wp (n:nat) (w:St.COUNTER?.wp unit) : St.COUNTER?.wp unit =
  fun s p -> if n = 0 then p ((), s) else w s (fun (_, t) -> iter_wp (n - 1) w t p)
let rec times (#w:St.COUNTER?.wp unit) (n:nat) (f:unit -> St.COUNTER unit w)
  : St.COUNTER unit (iter_wp n w) =
  if n > 0 then begin f (); times (n - 1) f end

// expect: postcondition
let rec lazy (#w:St.COUNTER?.wp unit) (n:nat) (f:unit -> St.COUNTER unit w)
  : St.COUNTER unit (iter_wp n w) = ()

// So has one that takes a continuation of its own, as in backtracking.
let bk (a:Type) = (a -> (unit -> M int) -> M int) -> (unit -> M int) -> M int
let bk_ret (a:Type) (x:a) : bk a = fun sk fk -> sk x fk
let bk_bind (a b:Type) (m:bk a) (f:a -> bk b) : bk b = fun sk fk -> m (fun x fk' -> f x sk fk') fk
let bk_fail (#a:Type) (_:unit) : bk a = fun _ fk -> fk ()
let bk_flip (_:unit) : bk bool = fun sk fk -> sk true (fun () -> sk false fk)
new_effect {
  BK : a:Type -> Effect
  with repr = bk; return = bk_ret; bind = bk_bind; fail = bk_fail; flip = bk_flip
}
let rec one_of (l:list int) : BK int =
  match l with | [] -> BK?.fail () | x :: t -> if BK?.flip () then x else one_of t
let rec below (n:nat) : BK nat =
  if n = 0 then BK?.fail () else if BK?.flip () then n - 1 else below (n - 1)

// expect: division
let crash (n:nat) : BK int = let x = below n in 1 / x

// expect: division
let later (n:nat) : BK int = if BK?.flip () then below n else 1 / n

let fine (n:nat) : BK int = let x = below n in 1 / (x + 1)

// Code may be generic in the WPs of computations that take continuations.
let twice (#wp:KONT?.wp unit) (f:unit -> KONT unit wp)
  : KONT unit (fun k p -> wp (fun _ q -> wp k q) p) =
  f ();
  f ()
let seq2 (#w1 #w2:KONT?.wp int) (f:unit -> KONT int w1) (g:unit -> KONT int w2)
  : KONT int (fun k p -> w1 (fun x q -> w2 (fun y q' -> k (x + y) q') q) p) =
  let x = f () in
  let y = g () in
  x + y
