// Sequences as mutable arrays.
module Search
open St

new_effect ARRAY = STATE (Seq.t int)

let sorted (s:Seq.t int) : prop =
  forall (i j:nat). i <= j /\ j < Seq.length s ==> Seq.index s i <= Seq.index s j

let read (i:nat) : ARRAY int
  (requires fun s -> i < Seq.length s)
  (ensures fun s0 (x, s1) -> s1 == s0 /\ x = Seq.index s0 i) =
  Seq.index (ARRAY?.get ()) i

let rec search (key:int) (lo hi:nat) : ARRAY (option nat)
  (requires fun s -> sorted s /\ lo <= hi /\ hi <= Seq.length s)
  (ensures fun s0 (r, s1) ->
    s1 == s0
    /\ (match r with
        | Some i -> lo <= i /\ i < hi /\ Seq.index s0 i = key
        | None -> forall (i:nat). lo <= i /\ i < hi ==> Seq.index s0 i <> key))
  (decreases hi - lo) =
  if lo = hi then None
  else
    let mid = lo + (hi - lo) / 2 in
    let x = read mid in
    if x = key then Some mid else if x < key then search key (mid + 1) hi else search key lo mid

let rec reverse (lo hi:nat) : ARRAY unit
  (requires fun s -> hi <= Seq.length s)
  (ensures fun s0 (_, s1) ->
    Seq.length s1 = Seq.length s0
    /\ (forall (i:nat).
          i < Seq.length s0
          ==> Seq.index s1 i
            = (if lo <= i && i < hi then Seq.index s0 (lo + hi - 1 - i) else Seq.index s0 i)))
  (decreases hi) =
  if lo + 1 < hi then begin
    let first = read lo in
    let last = read (hi - 1) in
    ARRAY?.put (Seq.upd (Seq.upd (ARRAY?.get ()) lo last) (hi - 1) first);
    reverse (lo + 1) (hi - 1)
  end

// expect: precondition
let one_past_the_end () : ARRAY int = read (Seq.length (ARRAY?.get ()))

// expect: refinement|precondition
let last (s:Seq.t int) : int = Seq.index s (Seq.length s - 1)
