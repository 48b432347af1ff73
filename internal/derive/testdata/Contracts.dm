// Calls of which only the contracts are known, so that a printed contract quantifies over their results.
// Some lack a `requires`, for `dm4f wp` to find.
module Contracts
open State

type store = { items : Map.t nat (option pos); count : nat; names : list string }

let tidy (s:store) : prop = forall (k:nat). k >= s.count ==> None? (Map.sel s.items k)

effect Tidy (a:Type) =
  STATE store a (requires fun s -> tidy s) (ensures fun s (_, s') -> tidy s' /\ s.count <= s'.count)

assume val insert : pos -> Tidy nat
assume val lookup : nat -> Tidy (option pos)
assume val compact : unit -> Tidy unit

let insert_two (x y:pos) : STATE store nat =
  let i = insert x in
  let j = insert y in
  i + j
let copy (k:nat) : STATE store (option nat) =
  match lookup k with | Some x -> Some (insert x) | None -> compact (); None
let maybe_compact (full:bool) (x:int) : STATE store nat = if full then compact (); insert x
let many_choices (a b c d e f:bool) : STATE store unit =
  if a then compact ();
  if b then compact ();
  if c then compact ();
  if d then compact ();
  if e then compact ();
  if f then compact ()
let ratio (i j:nat) : STATE store int =
  match lookup i, lookup j with | Some x, Some y -> x / y | _ -> 0

assume val grow : unit -> STATE int unit (ensures fun s (_, s') -> s' > s)
assume val draw : n:pos -> STATE int (i:nat{i < n}) (ensures fun s (_, s') -> s' >= s)

let grow_thrice () : STATE int int =
  grow ();
  grow ();
  grow ();
  100 / get ()
let pick (l:list string) : STATE int string = List.index l (draw (List.length l))
let dice () : STATE int int =
  let a = draw 6 in
  let b = draw (a + 1) in
  a * b
let count_up (n:nat) : STATE int unit =
  put 0;
  for_range (fun i s -> s = 2 * i) 0 n (fun _ -> put (get () + 2))
let sum_all (l:list nat) : STATE int unit =
  for_each (fun _ s -> s >= 0) l (fun x _ -> put (get () + x))
let drain () : STATE int unit =
  while (fun s -> s >= 0) (fun s -> s) (fun s -> s > 0) (fun () -> put (get () - 1))

let twice (f:unit -> STATE int unit) : STATE int unit = f (); f ()
let twice_growing (f:(unit -> STATE int nat (ensures fun s (_, s') -> s' > s))) : STATE int nat =
  f () + f ()
let when_asked (#a:Type) (asked:bool) (f:(unit -> STATE int a (ensures fun s (_, s') -> s' > s)))
  : STATE int (option a) =
  if asked then Some (f ()) else None
let discard (#a:Type) (asked:bool) (f:(unit -> STATE int a (ensures fun s (_, s') -> s' > s)))
  : STATE int unit =
  if asked then (let _ = f () in ())
let after_reset (#wp:STATE?.wp int int) (f:(unit -> STATE int int wp)) : STATE int int =
  put 0;
  f () + 1
let if_positive (#wp:STATE?.wp int int) (f:(unit -> STATE int int wp)) : STATE int int =
  if get () > 0 then f () else 0
let both (#w1 #w2:STATE?.wp int int) (f:(unit -> STATE int int w1)) (g:(unit -> STATE int int w2))
  : STATE int int =
  let x = f () in
  x / g ()
let apply_safely (f:(x:int -> Pure int (requires x > 0) (ensures fun r -> r > x))) (n:int) : int =
  10 / f (f n)
let compose (#a #b #c:Type) (g:b -> c) (f:a -> b) : (a -> c) = fun x -> g (f x)
let run_twice (f:unit -> STATE int unit) (s:int) : int = snd (reify (twice f) s)
let swap_cells (r1 r2:Heap.ref) : Heap.HEAP int unit =
  let x = Heap.read r1 in
  Heap.write r1 (Heap.read r2);
  Heap.write r2 x
let fresh_pair (#v:Type) (x:v) : Heap.HEAP v (Heap.ref * Heap.ref) = Heap.alloc x, Heap.alloc x
let roll () : Choice.CHOICE int = Choice.between 1 6 + Choice.one_of [10; 20]

assume val fetch : key:string -> StateExn.STEXN nat string pos (ensures fun s (_, s') -> s' > s)

let fetch_sum () : StateExn.STEXN nat string pos = fetch "a" + fetch "b" + fetch "c"
let fetch_or (fallback:int) : StateExn.STEXN nat string int =
  StateExn.catch (fun () -> 100 / fetch "a") (fun _ -> fallback)
let atomically (n:int) : Transaction.TXN nat string unit =
  Transaction.catch (fun () -> Transaction.put (fetch "a" - n)) (fun _ -> ())
let retry (f:unit -> Exn.EXN string nat) : Exn.EXN string nat = Exn.catch f (fun _ -> f ())
let logged (f:int -> Writer.WRITER string int) (x:int) : Writer.WRITER string int =
  Writer.tell "start";
  let y = f x in
  Writer.tell (string_of_int y);
  y
let deeper (f:unit -> Reader.READER nat int) : Reader.READER nat int =
  Reader.local (fun (d:nat) -> d + 1) f / Reader.ask ()
let costly (f:(unit -> Cost.Within int 3)) : Cost.COST int = Cost.tick (); f () * f ()

let many (#a:Type) (b1 b2 b3 b4 b5:bool) (f:(unit -> STATE int a (ensures fun s (_, s') -> s' > s)))
  : STATE int (list a) =
  let l = if b1 then [f ()] else [] in
  let l = if b2 then f () :: l else l in
  let l = if b3 then f () :: l else l in
  let l = if b4 then f () :: l else l in
  if b5 then f () :: l else l
assume val gen : n:nat -> STATE nat (l:list (x:nat{x < n}))
  (ensures fun s (l, s') -> s' = s + List.length l)
let generated (n:nat) : STATE nat nat = match gen n with | [] -> 0 | x :: _ -> 10 / (n - x)
assume val callback : unit -> STATE int (pos -> nat) (ensures fun s (f, s') -> f 1 = s)
let called_back (x:int) : STATE int nat = let f = callback () in f x + f 1
assume val either_way : unit ->
  STATE int int (fun s p -> p (0, s) /\ (forall (n:pos). p (n, s + n)))
let nondet () : STATE int int = let a = either_way () in a + either_way ()
let apply_reified
  (f:(n:nat -> STATE int int (requires fun s -> s > n) (ensures fun s (r, _) -> r > s))) (s:int)
  : int =
  1 / fst (reify (f 2) s)

assume val choose_fn : unit -> STATE int (unit -> STATE int nat) (ensures fun s (_, s') -> s' = s)
let call_chosen () : STATE int nat = let f = choose_fn () in f ()
