// Functions with a term that only a lemma makes safe.
module Lemmas

open St

let rec fact (n:nat) : int = if n = 0 then 1 else n * fact (n - 1)
let rec fact_pos (n:nat) : Lemma (fact n > 0) = if n > 0 then fact_pos (n - 1)
let rec dup (l:list int) : list int = match l with | [] -> [] | x :: t -> x :: x :: dup t
let rec dup_length (l:list int) : Lemma (List.length (dup l) = 2 * List.length l) =
  match l with | [] -> () | _ :: t -> dup_length t
type box = { size : nat; label : string }

let divided (x:int) (n:nat) : int = fact_pos n; x / fact n
let unneeded (n:nat) : int = fact_pos n; fact n + 1
let argument (n:nat) : int = fact_pos n; fact (fact n)
let result (n:nat) : pos = fact_pos n; fact n
let field (n:nat) : box = fact_pos n; { size = fact n; label = "" }
let indexed (l:list int) (i:nat{i < List.length l}) : int = dup_length l; List.index (dup l) (2 * i)
let asserted (n:nat) : int =
  fact_pos n;
  assert (fact n <> 0);
  7 % fact n
let in_a_branch (n:int) : int = 100 / (if n >= 0 then (fact_pos n; fact n) else 1)
let of_the_state () : COUNTER int =
  let n = COUNTER?.get () in
  if n >= 0 then (fact_pos n; 10 / fact n) else 0
let into_the_state (n:nat) : STATE nat unit = fact_pos n; STATE?.put (fact n)
let by_a_local_lemma (n:nat) : int =
  let rec positive (i:nat) : Lemma (fact i > 0) = if i > 0 then positive (i - 1) in
  positive n;
  1 / fact n

// The lemma is in a callee, which is unfolded without it.
let through_a_body (n:nat) : int = divided 3 n + 1
let through_a_type (n:nat) : int = 10 / result n
let through_an_effect () : COUNTER int = of_the_state () + 1

// The term is in a function, where no hypothesis can stand.
let each (l:list nat) : list int = List.map (fun (n:nat) -> fact_pos n; 100 / fact n) l
let closure (n:nat) : int -> int = fact_pos n; fun x -> x / fact n
let through_a_function (l:list nat) : int = List.length (each l)

// No lemma, but a type argument that the output does not give.
let weighed (x:int) (l:list nat) : int = x / List.fold_left (fun (sum:pos) (n:nat) -> sum + n) 1 l
