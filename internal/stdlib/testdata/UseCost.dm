// run: reify (find 3 [1; 2; 3; 4]) () gives (true, 3)
open Cost

let rec find (x:int) (l:list int) : Within bool (List.length l) =
  match l with | [] -> false | y :: rest -> tick (); x = y || find x rest

let rec insert (x:int) (l:list int) : COST (list int)
  (ensures fun _ (r, paid) -> List.length r = List.length l + 1 /\ paid <= List.length l) =
  match l with | [] -> [x] | y :: rest -> tick (); if x <= y then x :: l else y :: insert x rest

let rec sort (l:list int) : COST (list int)
  (ensures fun _ (r, paid) ->
    List.length r = List.length l /\ paid <= List.length l * List.length l) =
  match l with | [] -> [] | x :: rest -> insert x (sort rest)

let rounds (n:nat) : Within unit (3 * n) = for_range (fun i -> 3 * i) 0 n (fun i -> pay (i % 4))

// expect: postcondition confirmed
let twice (x:int) (l:list int) : Within bool (List.length l) = find x l && find x l

// expect: refinement
let refund () : COST unit = pay (-1)
