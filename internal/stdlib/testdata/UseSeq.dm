// run: to_list (rev (map (fun x -> 2 * x) (of_list [1; 2; 3]))) gives [6; 4; 2]
// run: count 1 (swap (of_list [1; 2; 1]) 0 1), mem 3 (init 3 (fun i -> i)) gives (2, false)
open Seq

let ends (s:t int) (x:int) : unit =
  assert (last (snoc s x) = x /\ head (cons x s) = x /\ tail (cons x s) == s)
let swapped_back (s:t int) (i:nat{i < length s}) (j:nat{j < length s}) : unit =
  assert (swap (swap s i j) i j == s)
let swap_permutes (s:t int) (i:nat{i < length s}) (j:nat{j < length s}) : unit =
  assert (permutation s (swap s i j))
let permutations_chain (a b c:t int) : unit =
  assert (permutation a b /\ permutation b c ==> permutation c a)
let append_permutes (a b:t int) : unit = assert (permutation (append a b) (append b a))
let count_of_snoc (s:t int) (x:int) : unit = assert (count x (snoc s x) = count x s + 1)
let mem_of_append (a b:t int) (x:int) : unit = assert (mem x (append a b) = (mem x a || mem x b))
let mem_of_index (s:t int) (i:nat{i < length s}) : unit = assert (mem (index s i) s)
let squares (n:nat) (i:nat{i < n}) : unit = assert (index (init n (fun k -> k * k)) i = i * i)
let mapped (s:t int) (i:nat{i < length s}) : unit =
  assert (index (map (fun x -> x > 0) s) i = (index s i > 0))
let rev_twice (s:t int) : unit = assert (rev (rev s) == s)
let through_a_list (s:t int) : unit = assert (of_list (to_list s) == s)
let list_length (l:list int) : unit = assert (length (of_list l) = List.length l)
let sorted_snoc (s:t int{length s > 0}) (x:int) : unit =
  assert (sorted s /\ last s <= x ==> sorted (snoc s x))
let sorted_slice (s:t int) (n:nat{n <= length s}) : unit =
  assert (sorted s ==> sorted (slice s n (length s)))

effect Array (a:Type) = State.STATE (t int) a

let rec sink (i:nat) (j:nat{j <= i}) : Array unit
  (requires fun s ->
    i < length s /\ (forall (a b:nat). a < b /\ b <= i /\ b <> j ==> index s a <= index s b))
  (ensures fun s0 (_, s1) -> permutation s0 s1 /\ sorted_between s1 0 (i + 1)) =
  let s = State.get () in
  if j > 0 && index s (j - 1) > index s j then begin
    State.put (swap s (j - 1) j);
    sink i (j - 1)
  end

let insertion_sort () : Array unit (ensures fun s0 (_, s1) -> permutation s0 s1 /\ sorted s1) =
  let start = State.get () in
  State.for_range (fun i s -> permutation start s /\ sorted_between s 0 i) 0 (length start)
    (fun i -> sink i i)

// expect: postcondition
let overwrites (s:t int{length s > 0}) : Lemma (permutation s (upd s 0 0)) = ()

// expect: refinement confirmed
let head_of_any (s:t int) : int = head s

// expect: assertion confirmed
let swap_is_nothing (s:t int) (i:nat{i < length s}) (j:nat{j < length s}) : unit =
  assert (swap s i j == s)

// expect: assertion confirmed
let update_keeps_counts (s:t int{length s > 0}) (x:int) : unit =
  assert (count x (upd s 0 x) = count x s)

// expect: assertion confirmed
let snoc_is_cons (s:t int) (x:int) : unit = assert (head (snoc s x) = x)
