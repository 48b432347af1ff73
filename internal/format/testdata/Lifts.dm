// Lifts are inserted, compose, and must be monad morphisms.
module Lifts
open St
open Ex
open Txn

let look (a:Type) = int -> M a
let look_return (a:Type) (x:a) : look a = fun _ -> x
let look_bind (a b:Type) (m:look a) (f:a -> look b) : look b = fun s -> let x = m s in f x s
let look_peek (_:unit) : look int = fun s -> s
new_effect {
  LOOK : a:Type -> Effect
  with repr = look; return = look_return; bind = look_bind; peek = look_peek
}

let look_to_counter (a:Type) (m:look a) : st int a = fun s -> let x = m s in x, s
sub_effect LOOK ~> COUNTER { lift = look_to_counter }

let counter_to_txn (a:Type) (m:st int a) : txn a = fun s -> let r = m s in Some r
sub_effect COUNTER ~> TXN { lift = counter_to_txn }

let is_empty () : LOOK bool (ensures fun s r -> r = (s <= 0)) = LOOK?.peek () <= 0
let decr () : COUNTER unit (ensures fun n0 (_, n1) -> n1 = n0 - 1) =
  COUNTER?.put (LOOK?.peek () - 1)

let pop () : TXN unit (ensures fun n0 r -> if n0 <= 0 then r = None else r = Some ((), n0 - 1)) =
  if is_empty () then TXN?.abort () else decr ()

// expect: effect
let downwards () : COUNTER int = TXN?.read ()

let resets_the_state (a:Type) (m:ex a) : txn a =
  fun _ -> let r = m () in match r with | Inl _ -> None | Inr x -> Some (x, 0)

// expect: lift-law
sub_effect EXN ~> TXN { lift = resets_the_state }

new_effect OTHER = STATE int
let zeroing (a:Type) (w:(a -> prop) -> prop) (s:int) (p:a * int -> prop) : prop =
  w (fun x -> p (x, 0))

// expect: lift-law
sub_effect PURE ~> OTHER = zeroing
