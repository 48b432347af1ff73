// Recursion that hides behind a function value, a type or a WP.
module Termination
open St
open Kont

let apply (f:int -> int) (n:int) : int = f n

// expect: termination
let rec passed_at_its_own_type (n:int) : int = apply passed_at_its_own_type n + 1

// expect: termination
let rec in_data (n:int) : int = match Some in_data with | Some f -> f n + 1

// expect: termination
let rec in_a_quantifier (n:int) : prop = ~(forall (m:int). in_a_quantifier m)

// expect: termination
let rec compared (n:int) : prop = ~(compared == (fun _ -> True))

// expect: termination
let rec in_an_annotation (n:int) : int = let m : (k:int{k = in_an_annotation n}) = 0 in m + 1

// expect: termination
let rec in_a_local_function (n:int) : int =
  let rec inner (k:nat) : int = in_a_local_function n in
  inner 0 + 1

// expect: termination
let rec under_reify (n:int) : COUNTER int = fst (reify (under_reify n) 0) + 1

// expect: termination
let rec in_a_continuation (n:int) : KONT int = let _ = KONT?.both () in in_a_continuation n

// expect: termination
let rec returned (n:int) : int -> int = let f = returned n in fun x -> f x + 1

// expect: termination
let rec measures_take_turns (a b:nat) : int =
  if a > 0 then measures_take_turns (a - 1) (b + 1)
  else if b > 0 then measures_take_turns (a + 1) (b - 1)
  else 0

// expect: termination
let rec rebuilt (l:list int) : int = match l with | [] -> 0 | x :: r -> rebuilt (x :: r)

// expect: termination
let rec tail_of_nothing (l:list int) : int = match l with | [] -> tail_of_nothing [] | _ :: r -> 0

// expect: termination
let rec value : int = value + 1

// expect: termination
let rec bad (n:int) : int = bad n + 1

// Its equation is never used.
// expect: postcondition
let from_its_equation () : Lemma (bad 0 = bad 0 + 1) = ()

// expect: postcondition
let wrong (n:int) : Lemma (apply (fun x -> x) n = 0) [SMTPat (apply (fun x -> x) n)] = ()

// Its pattern never fires.
// expect: postcondition
let from_its_pattern (n:int) : Lemma (apply (fun x -> x) n = 0) = ()

// expect: postcondition
let induction_needs_a_base (n:int) : Lemma (n <> n) = ()

// A measure has the same parts at every type argument.
// expect: termination
let rec f (n:nat) : r:int{False} = g #int (n - 1) (n + 1)
and g (#a:Type) (x:a) (m:pos) : r:int{False} = f (m - 1)
let boom () : Lemma False = let _ = f 0 in ()

// So has a written one.
// expect: termination
let rec f (n:nat) : Tot (r:int{False}) (decreases n) = g #int (n - 1, n + 1)
and g (#a:Type) (p:a * pos) : Tot (r:int{False}) (decreases p) = f (snd p - 1)
let boom () : Lemma False = let _ = f 0 in ()

// The parts that a polymorphic function does have still count.
let rec f (n:nat) : int = if n = 0 then 0 else g #int 7 (n - 1)
and g (#a:Type) (x:a) (m:nat) : int = if m = 0 then 0 else f (m - 1)

// A guessed measure calls no function outside its domain.
// expect: termination
type fn (a:Type) = { f : int -> a -> int }
let ap (#a:Type) (r:fn a) (n:int) (x:a) : int = r.f n x
type yes = b:bool{b}
let r : fn yes = { f = (fun n (b:yes) -> if n > 0 then (match b with | true -> 5) else 0) }
let rec loop (a:pos) (b:bool) : x:int{False} = let _ = b && ap r a b < 0 in loop a false
let boom () : Lemma False = let _ = loop 1 false in ()
