// Counting the paths through a grid takes exponential time, unless a table remembers the answers.
// Proves that the memoised function equals the plain one, so that the state can be hidden.
module Memo

open State

let rec paths (right down:nat) : pos =
  if right = 0 || down = 0 then 1 else paths (right - 1) down + paths right (down - 1)

type table = Map.t (int * int) (option int)

// Whatever the table remembers is right.
let honest (t:table) : prop =
  forall (r d:nat). Map.sel t (r, d) = None \/ Map.sel t (r, d) = Some (paths r d)

let rec memo_paths (right down:nat) : STATE table int
  (requires fun t -> honest t)
  (ensures fun _ (n, t) -> honest t /\ n = paths right down) =
  if right = 0 || down = 0 then 1
  else
    match Map.sel (get ()) (right, down) with
    | Some n -> n
    | None ->
      let n = memo_paths (right - 1) down + memo_paths right (down - 1) in
      modify (fun t -> Map.upd t (right, down) (Some n));
      n

// A pure function again. Try `dm4f run examples/Memo.dm 'fast_paths 30 30'`.
let fast_paths (right down:nat) : n:int{n = paths right down} =
  fst (reify (memo_paths right down) (Map.const None))
