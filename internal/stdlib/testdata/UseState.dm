// run: reify (evens 5) 0 gives ((), 10)
// run: reify (gcd ()) (84, 36) gives (12, (12, 0))
open State

effect Counter (a:Type) = STATE int a

let rec sum (l:list int) : int = match l with | [] -> 0 | x :: rest -> x + sum rest

let next () : Counter int (ensures fun n0 (r, n1) -> r = n0 /\ n1 = n0 + 1) =
  let n = get () in
  modify (fun n -> n + 1);
  n

let evens (n:nat) : Counter unit (requires fun s -> s = 0) (ensures fun _ (_, s) -> s = 2 * n) =
  for_range (fun i s -> s = 2 * i) 0 n (fun _ -> put (get () + 2))

let gauss (n:nat) : Counter unit (ensures fun s0 (_, s1) -> 2 * (s1 - s0) = n * (n - 1)) =
  let start = get () in
  for_range (fun i s -> 2 * (s - start) = i * (i - 1)) 0 n (fun i -> put (get () + i))

let add_all (l:list int) : Counter unit (ensures fun s0 (_, s1) -> s1 = s0 + sum l) =
  let start = get () in
  for_each (fun rest s -> s + sum rest = start + sum l) l (fun x _ -> put (get () + x))

let reversed (#a:Type) (l:list a) : STATE (list a) unit (ensures fun _ (_, s) -> s == List.rev l) =
  put [];
  for_each (fun rest s -> List.rev rest @ s == List.rev l) l (fun x _ -> put (x :: get ()))

let rec euclid (a b:nat) : Tot nat (decreases b) = if b = 0 then a else euclid b (a % b)

let gcd () : STATE (nat * nat) nat (ensures fun (a, b) (r, _) -> r = euclid a b) =
  let a0, b0 = get () in
  while (fun (a, b) -> euclid a b = euclid a0 b0) (fun (_, b) -> b) (fun (_, b) -> b <> 0)
    (fun () -> let a, b = get () in put (b, a % b));
  fst (get ())

let zero_all () : STATE (Seq.t int) unit
  (ensures fun s0 (_, s1) -> s1 == Seq.create (Seq.length s0) 0) =
  let n = Seq.length (get ()) in
  for_range (fun i s -> Seq.length s = n /\ (forall (k:nat). k < i /\ k < n ==> Seq.index s k = 0))
    0 n (fun i -> put (Seq.upd (get ()) i 0))

let table (rows columns:nat) : Counter unit
  (requires fun s -> s = 0)
  (ensures fun _ (_, s) -> s = rows * columns) =
  for_range (fun i s -> s = i * columns) 0 rows (fun i ->
    for_range (fun j s -> s = i * columns + j) 0 columns (fun _ -> put (get () + 1)))

// expect: refinement confirmed
let oversell () : STATE nat unit = put (get () - 1)

// expect: precondition
let invariant_fails_at_the_start (n:nat) : Counter unit =
  for_range (fun i s -> s = i) 0 n (fun _ -> put (get () + 1))

// expect: postcondition
let invariant_is_not_kept (n:nat) : Counter unit (requires fun s -> s = 0) =
  for_range (fun i s -> s = i) 0 n (fun _ -> put (get () + 2))

// expect: postcondition
let skips_an_element (l:list int) : Counter unit (requires fun s -> s = 0) =
  for_each (fun rest s -> s + sum rest = sum l) l (fun x _ -> if x <> 7 then put (get () + x))

// expect: postcondition
let spins () : Counter unit = while (fun _ -> True) (fun s -> s) (fun s -> s > 0) (fun () -> ())

// expect: postcondition
let falls_for_ever () : Counter unit =
  while (fun _ -> True) (fun s -> s) (fun s -> s <> 0) (fun () -> put (get () - 1))

new_effect OWN = STATE int

// expect: effect
let own_effect_is_distinct () : OWN int = get ()
