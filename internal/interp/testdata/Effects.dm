// Effects run by their own definitions.
module Effects
open St
open Ex
open Kont

// run: reify (collatz 27 1000) 0 gives (true, 111)
let rec collatz (n:pos) (fuel:nat) : COUNTER bool (decreases fuel) =
  if n = 1 then true
  else if fuel = 0 then false
  else begin
    COUNTER?.put (COUNTER?.get () + 1);
    collatz (if n % 2 = 0 then n / 2 else 3 * n + 1) (fuel - 1)
  end

// run: reify (checked 1 0) () gives Inl "zero"
// run: reify (checked (-7) 2) () gives Inr (-4)
// run: reify (EXN?.raise "left" + EXN?.raise "right") () gives Inl "left"
let checked (x y:int) : EXN int = if y = 0 then EXN?.raise "zero" else x / y

// run: reify (sum_to 1000000) 0 gives ((), 500000500000)
let rec sum_to (n:nat) : COUNTER unit =
  if n > 0 then begin COUNTER?.put (COUNTER?.get () + n); sum_to (n - 1) end

// run: reify (depth 200000) 0 gives (200000, 0)
let rec depth (n:nat) : COUNTER int = if n = 0 then COUNTER?.get () else 1 + depth (n - 1)

// run: reify (if KONT?.both () then 10 else 1) (fun n -> n) gives 11
// run: reify (fib_k 15) (fun n -> n + 1) gives 611
let rec fib (n:nat) : nat = if n < 2 then n else fib (n - 1) + fib (n - 2)
let rec fib_k (n:nat) : KONT int (fun k p -> k (fib n) p) =
  if n < 2 then n else fib_k (n - 1) + fib_k (n - 2)

// run: reify (take (); take ()) 2 gives ((), 0)
// run: reify (take (); take  ()) 1 fails precondition at take  ()
// run: reify (twice take) 1 fails precondition at twice take
// run: reify (always_safe take) 0 fails precondition at take
let take () : COUNTER unit (fun n p -> n > 0 /\ p ((), n - 1)) = COUNTER?.put (COUNTER?.get () - 1)
let twice (#w:COUNTER?.wp unit) (f:unit -> COUNTER unit w)
  : COUNTER unit (fun s p -> w s (fun (_, s1) -> w s1 p)) =
  f ();
  f ()
let always_safe (f:unit -> COUNTER unit) : COUNTER unit = f ()

// Nothing runs until it has its inputs.
// run: (let _ = reify (assert False; COUNTER?.get ()) in 1) gives 1

// run: reify (STOCK?.put (STOCK?.get () - 1)) 0 fails refinement at STOCK?.get () - 1
new_effect STOCK = STATE nat

// run: reify (peek_twice ()) 4 gives (8, 4)
// run: reify (COUNTER?.reflect (fun s -> s, s + 1) + COUNTER?.get ()) 1 gives (3, 2)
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
let peek_twice () : COUNTER int = LOOK?.peek () + LOOK?.peek ()

// Each half of a pair of computations runs on its own.
// run: snd (reify (10 / TWO?.side ())) () gives 10
// run: fst (reify (10 / TWO?.side ())) () fails division at 10 / TWO?.side ()
let two (a:Type) = (unit -> M a) * (unit -> M a)
let two_return (a:Type) (x:a) : two a = (fun _ -> x), (fun _ -> x)
let two_bind (a b:Type) (m:two a) (f:a -> two b) : two b =
  (fun _ -> let x = fst m () in fst (f x) ()), (fun _ -> let x = snd m () in snd (f x) ())
let two_side (_:unit) : two int = (fun _ -> 0), (fun _ -> 1)
new_effect {
  TWO : a:Type -> Effect
  with repr = two; return = two_return; bind = two_bind; side = two_side
}
