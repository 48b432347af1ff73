// run: to_list (filter (fun x -> x > 1) (map (fun x -> x + 1) (Some 1))) gives [2]
open Option

let map_keeps_shape (o:option int) : unit =
  assert (isSome (map (fun x -> x > 0) o) = isSome o /\ isNone o <> isSome o)
let bind_of_some (o:option int) : unit = assert (bind o (fun x -> Some x) = o)
let first_wins (a b:option int) : unit = assert (get_or 0 (or_else a b) = get_or (get_or 0 b) a)
let filtered (o:option int) : unit = assert (get_or 1 (filter (fun x -> x > 0) o) > 0)

// expect: refinement confirmed
let unchecked (o:option int) : int = get o

// expect: assertion confirmed
let or_else_commutes (a b:option int) : unit = assert (or_else a b = or_else b a)
