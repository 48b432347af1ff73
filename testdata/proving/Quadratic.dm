// A bound that needs a polynomial identity.
open Cost
let rec insert (x:int) (l:list int) : COST (list int)
  (ensures fun _ (r, paid) -> List.length r = List.length l + 1 /\ paid <= List.length l) =
  match l with | [] -> [x] | y :: rest -> tick (); if x <= y then x :: l else y :: insert x rest
let rec sort (l:list int) : COST (list int)
  (ensures fun _ (r, paid) ->
    List.length r = List.length l /\ paid <= List.length l * List.length l) =
  match l with | [] -> [] | x :: rest -> insert x (sort rest)
