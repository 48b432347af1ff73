// run: fst (reify (dice ()) [2; 9]) gives 8
// run: fst (reify (one_of ["a"; "b"; "c"]) [1]) gives "b"
open Choice

let dice () : CHOICE int (ensures fun _ (n, _) -> 2 <= n /\ n <= 12) = between 1 6 + between 1 6

let rec walk (steps:nat) : CHOICE int
  (ensures fun _ (n, _) -> abs n <= steps /\ (n + steps) % 2 = 0) =
  if steps = 0 then 0 else (if any_bool () then 1 else -1) + walk (steps - 1)

let member (l:list int{Cons? l}) : CHOICE int (ensures fun _ (x, _) -> List.mem x l) = one_of l

let prime () : CHOICE int (ensures fun _ (x, _) -> x = 2 \/ x = 3 \/ x = 5) = one_of [2; 3; 5]

// expect: assertion confirmed
let choices_differ () : CHOICE unit =
  let x = any_int () in
  let y = any_int () in
  assert (x = y)

// expect: postcondition confirmed
let never_twelve () : CHOICE int (ensures fun _ (n, _) -> n < 12) = between 1 6 + between 1 6
