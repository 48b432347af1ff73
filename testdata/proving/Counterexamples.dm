// A counterexample is confirmed just when a run breaks that very obligation.
open State

effect Counter (a:Type) = STATE int a
effect Hoare (a:Type) (pre post:Seq.t int -> prop) =
  STATE (Seq.t int) a (requires pre) (ensures fun _ (_, t) -> post t)

let sorted (s:Seq.t int) (n:int{n <= Seq.length s}) : prop =
  forall (i j:nat). i < j /\ j < n ==> Seq.index s i <= Seq.index s j

// expect: postcondition confirmed
let through_an_abbreviation () : Hoare unit (fun _ -> True) (fun s -> sorted s (Seq.length s)) = ()

// expect: postcondition confirmed
let heap_order (s:Seq.t int{Seq.length s > 2}) : Lemma
  (requires forall (i:nat). 2 * i + 1 < Seq.length s ==> Seq.index s i <= Seq.index s (2 * i + 1))
  (ensures Seq.index s 1 <= Seq.index s 2) = ()

// expect: postcondition confirmed
let sums_of_indices (s:Seq.t int{Seq.length s > 1}) : Lemma
  (requires forall (i j:nat). i + j < Seq.length s ==> Seq.index s i <= Seq.index s (i + j))
  (ensures Seq.index s 0 = Seq.index s 1) = ()

let rec repeat (inv:int -> int -> prop) (lo:int) (hi:int{lo <= hi})
  (body:(i:int -> Counter unit (requires fun s -> inv i s) (ensures fun _ (_, s) -> inv (i + 1) s)))
  : Counter unit
  (requires fun s -> inv lo s)
  (ensures fun _ (_, s) -> inv hi s)
  (decreases hi - lo) =
  if lo < hi then begin body lo; repeat inv (lo + 1) hi body end

let counts (i s:int) : prop = s >= 0 /\ s = i

// expect: postcondition confirmed
let own_loop (n:nat) : Counter unit = put 0; repeat counts 0 n (fun _ -> put (get () + 2))

// expect: postcondition confirmed
let stays_even (n:nat) : Counter unit =
  put 0;
  for_range (fun _ s -> exists (k:int). s = 2 * k) 0 n (fun i -> put (get () + i))

// expect: postcondition confirmed
let needs_a_long_list (l:list int) : Counter unit =
  put 0;
  for_each (fun _ s -> s <= 25) l (fun _ _ -> put (get () + 1))

// expect: postcondition confirmed
let root (n:nat) : Counter unit =
  put 0;
  while (fun r -> r >= 0 /\ r * r <= n) (fun r -> n - r) (fun r -> r * r < n) (fun () ->
    put (get () + 1))

// No run breaks the second conjunct, so one that breaks the first must not vouch for it.
// expect: postcondition unconfirmed
let only_one_is_broken (n:nat) : STATE (int * int) unit =
  put (0, 0);
  for_range (fun _ (a, b) -> a < 6 /\ b <> 1) 0 n (fun _ -> let a, b = get () in put (a + 1, b + 2))

let small (n:int) : prop = n < 6
let any () : Counter unit (ensures fun s0 (_, s1) -> s1 >= s0) = ()

// expect: postcondition unconfirmed
let beside_a_predicate () : Counter unit
  (requires fun s -> s = 0)
  (ensures fun _ (_, s) -> small s /\ s = 1) =
  any ()

// expect: assertion unconfirmed
let in_an_assertion () : Counter unit =
  put 0;
  any ();
  let s = get () in
  assert (s < 6 /\ s = 1)

// Other inputs break the first conjunct.
// expect: postcondition confirmed "n = 9"
let both_are_broken (n:nat) (d:int) : STATE (int * int) unit =
  put (0, 0);
  for_range (fun _ (a, b) -> a < 6 /\ b < 9) 0 n (fun _ ->
    let a, b = get () in
    if d > 0 then put (a + 1, b) else put (a, b + 1))
