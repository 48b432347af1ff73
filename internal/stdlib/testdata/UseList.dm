// What goes through unaided. Claims are assertions, which get no induction.
// run: fold_left (fun n x -> 10 * n + x) 0 [1; 2; 3] gives 123
// run: fold_right (fun x n -> 10 * n + x) [1; 2; 3] 0 gives 321
// run: split (zip [1; 2; 3] ["a"; "b"]) gives ([1; 2], ["a"; "b"])
// run: concatMap (fun x -> [x; x]) (flatten [[1]; []; [2]]) gives [1; 1; 2; 2]
// run: assoc 2 [1, "a"; 2, "b"; 2, "c"] gives Some "b"
// run: find (fun x -> x > 1) [1; 2; 3], existsb (fun x -> x > 3) [1; 2; 3] gives (Some 2, false)
// run: init [1; 2; 3], last [1; 2; 3], nth [1; 2] 2, index_of 3 [1; 3; 3] gives ([1; 2], 3, None, 1)
// run: splitAt 2 (snoc (append [1] [2], 3)) gives ([1; 2], [3])
open List

let length_of_append (a b c:list int) : unit =
  assert (length (a @ b @ c) = length a + length b + length c)
let length_of_snoc (l:list int) (x:int) : unit = assert (length (l @ [x]) = length l + 1)
let length_of_rev (#a:Type) (l:list a) : unit = assert (length (rev l) = length l)
let length_of_all (f:int -> bool) (a b:list int) : unit =
  assert (length (map f (rev (a @ b))) = length a + length b)
let length_of_filter (l:list int) : unit =
  assert (length (filter (fun x -> x > 0) (rev l)) <= length l)
let length_zero (l:list int) : unit = assert (length l = 0 <==> isEmpty l)
let length_of_tail (l:list int{Cons? l}) : unit = assert (length (tl l) < length l)
let length_two (l:list int{length l = 2}) : unit = assert (l = [index l 0; index l 1])
let grows (l:list int) (x:int) : unit = assert (l @ [x] <> l)
let mem_of_append (x:int) (a b:list int) : unit = assert (mem x (a @ b) <==> mem x a \/ mem x b)
let mem_swapped (x:string) (a b:list string) : unit = assert (mem x (a @ b) = mem x (rev b @ a))
let mem_in_the_middle (x:int) (a b:list int) : unit = assert (mem x (a @ (x :: b)))
let mem_quantified (a b:list int) : unit =
  assert ((forall (x:int). mem x a \/ mem x b ==> x > 0)
          ==> (forall (x:int). mem x (rev a @ b) ==> x > 0))
let mem_of_filter (l:list int) (x:int) : unit =
  assert (mem x (filter (fun y -> y > 0) l) ==> x > 0 /\ mem x l)
let mem_of_index (l:list int) (i:nat{i < length l}) : unit = assert (mem (index l i) l)
let mem_of_head (l:list int{Cons? l}) : unit = assert (mem (hd l) l)
let mem_passes (l:list int) (x:int) : unit =
  assert (for_all (fun y -> y > 0) l /\ mem x l ==> x > 0)
let mem_of_functions (f:int -> int) (l:list (int -> int)) : unit = assert (memP f (l @ [f]))
let all_of_append (f:int -> bool) (a b:list int) : unit =
  assert (for_all f a /\ for_all f b ==> for_all f (a @ b))
let count_of_rev (x:int) (a b:list int) : unit = assert (count x (rev a @ b) = count x (b @ a))
let rev_twice (#a:Type) (l:list a) : unit = assert (rev (rev l) == l)
let rev_thrice (l:list int) : unit = assert (rev (rev (rev l)) = rev l)
let rev_of_append (a b:list int) : unit = assert (rev (a @ b) = rev b @ rev a)
let rev_of_three (a b c:list int) : unit = assert (rev (a @ b @ c) = rev c @ rev b @ rev a)
let rev_of_snoc (l:list int) (x:int) : unit = assert (rev (l @ [x]) = x :: rev l)
let rev_of_cons (l acc:list int) (x:int) : unit = assert (rev (x :: l) @ acc = rev l @ (x :: acc))
let rev_of_nothing (l:list int) : unit = assert (rev l = [] <==> l = [])
let rev_is_injective (a b:list int) : unit = assert (rev a = rev b ==> a = b)
let palindrome (l:list int) : unit = assert (rev (l @ rev l) = l @ rev l)
let rev_in_one_pass (l:list int) : unit = assert (rev_acc l [] = rev l)
let index_in_front (a b:list int) (i:nat{i < length a}) : unit =
  assert (index (a @ b) i = index a i)
let index_of_snoc (l:list int) (x:int) : unit = assert (index (l @ [x]) (length l) = x)
let index_of_cons (l:list int) (x:int) (i:nat{i < length l}) : unit =
  assert (index (x :: l) (i + 1) = index l i)
let index_of_map (l:list int) (i:nat{i < length l}) : unit =
  assert (index (map (fun x -> x + 1) l) i = index l i + 1)
let index_of_rev (l:list int{Cons? l}) : unit = assert (index (rev l) (length l - 1) = hd l)
let map_of_append (f:int -> int) (a b:list int) : unit = assert (map f (a @ b) = map f a @ map f b)
let filter_of_snoc (l:list int) : unit =
  assert (filter (fun x -> x > 0) (l @ [0]) = filter (fun x -> x > 0) l)
let halves (l:list int) : unit =
  assert (let a, b = splitAt (length l / 2) l in a @ b = l /\ length a <= length b)
let found (l:list int) : unit =
  assert (match find (fun x -> x > 3) l with | Some x -> x > 3 | None -> True)
let all_of_filter (l:list int) : unit =
  assert (for_all (fun x -> x > 0) (filter (fun x -> x > 0) l))
let all_of_rev (l:list int) (f:int -> bool) : unit = assert (for_all f (rev l) = for_all f l)
let rev_of_map (l:list int) (f:int -> int) : unit = assert (rev (map f l) = map f (rev l))
let last_of_snoc (l:list int) (x:int) : unit = assert (last (l @ [x]) = x)
let length_of_zip (a b:list int) : unit = assert (length (zip a b) = min (length a) (length b))
let fold_of_append (a b:list int) (f:int -> int -> int) : unit =
  assert (fold_left f 0 (a @ b) = fold_left f (fold_left f 0 a) b)
let nth_within (l:list int) (i:nat) : unit = assert (Some? (nth l i) <==> i < length l)
let mem_is_counted (l:list int) (x:int) : unit = assert (mem x l <==> count x l > 0)
let flatten_of_append (a b:list (list int)) : unit =
  assert (flatten (a @ b) = flatten a @ flatten b)
let found_is_member (l:list int) (f:int -> bool) : unit =
  assert (match find f l with | Some x -> mem x l | None -> True)
let some_passes (l:list int) (f:int -> bool) (x:int) : unit =
  assert (mem x l /\ f x ==> existsb f l)
let length_of_init (l:list int{Cons? l}) : unit = assert (length (init l) = length l - 1)
let head_of_rev (l:list int{Cons? l}) : Lemma (hd (rev l) = last l) = ()

// A queue of two lists.
type queue (a:Type) = { front : list a; back : list a }

let contents (#a:Type) (q:queue a) : list a = q.front @ rev q.back

let push (#a:Type) (x:a) (q:queue a) : r:queue a{contents r == contents q @ [x]} = {
  q with
  back = x :: q.back
}

let pop (#a:Type) (q:queue a) : Pure (a * queue a)
  (requires Cons? (contents q))
  (ensures fun (x, r) -> contents q == x :: contents r) =
  match q.front with
  | x :: rest -> x, { q with front = rest }
  | [] -> match rev q.back with | x :: rest -> x, { front = rest; back = [] }

let size (#a:Type) (q:queue a) : n:nat{n = length (contents q)} = length q.front + length q.back

// Accumulators.
let rec reverse (#a:Type) (l acc:list a) : r:list a{r == rev l @ acc} =
  match l with | [] -> acc | x :: rest -> reverse rest (x :: acc)

let rec mapped (f:int -> int) (l acc:list int) : r:list int{r = rev acc @ map f l} =
  match l with | [] -> rev acc | x :: rest -> mapped f rest (f x :: acc)

let rec counted (l:list int) (n:nat) : r:nat{r = n + length l} =
  match l with | [] -> n | _ :: rest -> counted rest (n + 1)

type tree = | Leaf | Node : tree -> int -> tree -> tree

let rec elements (t:tree) : list int =
  match t with | Leaf -> [] | Node l x r -> elements l @ [x] @ elements r
let rec mirror (t:tree) : tree =
  match t with | Leaf -> Leaf | Node l x r -> Node (mirror r) x (mirror l)
let rec nodes (t:tree) : nat = match t with | Leaf -> 0 | Node l _ r -> nodes l + 1 + nodes r

let rec gather (t:tree) (acc:list int) : r:list int{r = elements t @ acc} =
  match t with | Leaf -> acc | Node l x r -> gather l (x :: gather r acc)

let mirrored (t:tree) : Lemma (elements (mirror t) = rev (elements t)) = ()
let as_many (t:tree) : Lemma (length (elements t) = nodes t) = ()

let rec quicksort (l:list int) : Tot (r:list int{forall (x:int). mem x r = mem x l})
  (decreases length l) =
  match l with
  | [] -> []
  | pivot :: rest ->
    quicksort (filter (fun x -> x < pivot) rest)
      @ (pivot :: quicksort (filter (fun x -> x >= pivot) rest))

let rec sum (l:list int) : int = match l with | [] -> 0 | x :: rest -> x + sum rest
let sum_append (a b:list int) : Lemma (sum (a @ b) = sum a + sum b) [SMTPat (sum (a @ b))] = ()
let sum_rev (l:list int) : Lemma (sum (rev l) = sum l) = ()

let still_natural (a b:list nat) : list nat = rev (filter (fun x -> x > 1) a) @ b

// expect: refinement confirmed
let past_the_end (l:list int) : int = index l (length l)

// expect: refinement confirmed
let head_of_any (l:list int) : int = hd (rev l)

// expect: assertion confirmed
let rev_is_nothing (l:list int) : unit = assert (rev l = l)

// expect: assertion confirmed
let rev_keeps_sides (a b:list int) : unit = assert (rev (a @ b) = rev a @ rev b)

// expect: assertion confirmed
let length_off_by_one (a b:list int) : unit = assert (length (rev a @ b) = length a + length b + 1)

// expect: assertion confirmed
let lists_are_short (l:list int) : unit = assert (length (rev l) < 5)

// expect: assertion confirmed
let mem_of_both (x:int) (a b:list int) : unit = assert (mem x (a @ b) ==> mem x a)

// expect: assertion confirmed
let filter_keeps_all (l:list int) : unit = assert (length (filter (fun x -> x > 0) l) = length l)

// expect: assertion confirmed
let map_is_nothing (l:list int) : unit = assert (map (fun x -> x + 1) l = l)

// expect: assertion confirmed
let index_ignores_rev (l:list int) (i:nat{i < length l}) : unit =
  assert (index (rev l) i = index l i)

// expect: assertion confirmed
let same_length_is_same (a b:list int) : unit = assert (length a = length b ==> rev a = rev b)
