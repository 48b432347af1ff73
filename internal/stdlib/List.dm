// Functions on lists, with the names and argument order of F*. Facts about `@`, `length`, `rev`,
// `mem`, `map` and `index` are automatic.
module List

// Whether there are no elements.
let isEmpty (#a:Type) (l:list a) : bool = Nil? l

// The first element.
let hd (#a:Type) (l:list a{Cons? l}) : a = Cons?.hd l

// All but the first element.
let tl (#a:Type) (l:list a{Cons? l}) : list a = Cons?.tl l

// The last element.
let rec last (#a:Type) (l:list a{Cons? l}) : a = match l with | [x] -> x | _ :: rest -> last rest

// All but the last element.
let rec init (#a:Type) (l:list a{Cons? l}) : list a =
  match l with | [_] -> [] | x :: rest -> x :: init rest

// The number of elements.
let rec length (#a:Type) (l:list a) : nat = match l with | [] -> 0 | _ :: rest -> 1 + length rest

// The element at a position, counted from zero.
let rec index (#a:Type) (l:list a) (i:nat{i < length l}) : a =
  match l with | x :: rest -> if i = 0 then x else index rest (i - 1)

// The element at a position, or `None` past the end.
let rec nth (#a:Type) (l:list a) (i:nat) : option a =
  match l with | [] -> None | x :: rest -> if i = 0 then Some x else nth rest (i - 1)

// Another name for `front @ back`.
let append (#a:Type) (front back:list a) : list a = front @ back

// The list with one more element at its end.
let snoc (#a:Type) (parts:list a * a) : list a = fst parts @ [snd parts]

// The elements in reverse order.
let rec rev (#a:Type) (l:list a) : list a = match l with | [] -> [] | x :: rest -> rev rest @ [x]

// `rev l @ acc`, computed in one pass.
let rec rev_acc (#a:Type) (l acc:list a) : list a =
  match l with | [] -> acc | x :: rest -> rev_acc rest (x :: acc)

// The lists one after another.
let rec flatten (#a:Type) (lists:list (list a)) : list a =
  match lists with | [] -> [] | l :: rest -> l @ flatten rest

// The first `n` elements, or all if there are fewer.
let rec take (#a:Type) (n:nat) (l:list a) : list a =
  match l with | [] -> [] | x :: rest -> if n = 0 then [] else x :: take (n - 1) rest

// What follows the first `n` elements.
let rec drop (#a:Type) (n:nat) (l:list a) : list a =
  match l with | [] -> [] | _ :: rest -> if n = 0 then l else drop (n - 1) rest

// The first `n` elements, and the rest.
let splitAt (#a:Type) (n:nat) (l:list a) : list a * list a = take n l, drop n l

// The result of `f` on each element.
let rec map (#a #b:Type) (f:a -> b) (l:list a) : list b =
  match l with | [] -> [] | x :: rest -> f x :: map f rest

// The lists that `f` gives, one after another.
let rec concatMap (#a #b:Type) (f:a -> list b) (l:list a) : list b =
  match l with | [] -> [] | x :: rest -> f x @ concatMap f rest

// The elements that pass a test.
let rec filter (#a:Type) (f:a -> bool) (l:list a) : list a =
  match l with | [] -> [] | x :: rest -> if f x then x :: filter f rest else filter f rest

// `f (f (f acc x1) x2) x3`, for the list `[x1; x2; x3]`.
let rec fold_left (#a #b:Type) (f:a -> b -> a) (acc:a) (l:list b) : a =
  match l with | [] -> acc | x :: rest -> fold_left f (f acc x) rest

// `f x1 (f x2 (f x3 acc))`, for the list `[x1; x2; x3]`.
let rec fold_right (#a #b:Type) (f:a -> b -> b) (l:list a) (acc:b) : b =
  match l with | [] -> acc | x :: rest -> f x (fold_right f rest acc)

// Whether a value is an element.
let rec mem (#a:eqtype) (x:a) (l:list a) : bool =
  match l with | [] -> false | y :: rest -> y = x || mem x rest

// `mem` as a proposition, for types without `=`.
let rec memP (#a:Type) (x:a) (l:list a) : prop =
  match l with | [] -> False | y :: rest -> y == x \/ memP x rest

// How often a value occurs.
let rec count (#a:eqtype) (x:a) (l:list a) : nat =
  match l with | [] -> 0 | y :: rest -> (if y = x then 1 else 0) + count x rest

// The position of an element's first occurrence.
let rec index_of (#a:eqtype) (x:a) (l:list a{mem x l}) : i:nat{i < length l /\ index l i = x} =
  if hd l = x then 0 else 1 + index_of x (tl l)

// Whether every element passes a test.
let rec for_all (#a:Type) (f:a -> bool) (l:list a) : bool =
  match l with | [] -> true | x :: rest -> f x && for_all f rest

// Whether some element passes a test.
let rec existsb (#a:Type) (f:a -> bool) (l:list a) : bool =
  match l with | [] -> false | x :: rest -> f x || existsb f rest

// The first element that passes a test.
let rec find (#a:Type) (f:a -> bool) (l:list a) : r:option a{Some? r ==> f (Some?.v r)} =
  match l with | [] -> None | x :: rest -> if f x then Some x else find f rest

// The value in the first pair that has this key.
let rec assoc (#k:eqtype) (#v:Type) (key:k) (l:list (k * v)) : option v =
  match l with
  | [] -> None
  | (other, value) :: rest -> if other = key then Some value else assoc key rest

// The first halves of the pairs, and the second halves.
let rec split (#a #b:Type) (l:list (a * b)) : list a * list b =
  match l with | [] -> [], [] | (x, y) :: rest -> let xs, ys = split rest in x :: xs, y :: ys

// Elements paired by position, as far as the shorter list goes.
let rec zip (#a #b:Type) (xs:list a) (ys:list b) : list (a * b) =
  match xs, ys with | x :: xs, y :: ys -> (x, y) :: zip xs ys | _ -> []

// Lengths add up.
let append_length (#a:Type) (x y:list a)
  : Lemma (length (x @ y) = length x + length y) [SMTPat (length (x @ y))] = ()

// An element of `x @ y` is in one of the two.
let append_mem (#a:eqtype) (x y:list a) (z:a)
  : Lemma (mem z (x @ y) = (mem z x || mem z y)) [SMTPat (mem z (x @ y))] = ()

// The same for `memP`.
let append_memP (#a:Type) (x y:list a) (z:a)
  : Lemma (memP z (x @ y) <==> memP z x \/ memP z y) [SMTPat (memP z (x @ y))] = ()

// Counts add up.
let append_count (#a:eqtype) (x y:list a) (z:a)
  : Lemma (count z (x @ y) = count z x + count z y) [SMTPat (count z (x @ y))] = ()

// A position in `x @ y` is in one of the two.
let append_index (#a:Type) (x y:list a) (i:nat{i < length x + length y})
  : Lemma (index (x @ y) i == (if i < length x then index x i else index y (i - length x)))
    [SMTPat (index (x @ y) i)] = ()

// Both sides of `@` must pass.
let append_for_all (#a:Type) (f:a -> bool) (x y:list a)
  : Lemma (for_all f (x @ y) = (for_all f x && for_all f y)) [SMTPat (for_all f (x @ y))] = ()

// The last element is that of the back, if it has one.
let append_last (#a:Type) (x:list a) (y:list a{Cons? y})
  : Lemma (last (x @ y) == last y) [SMTPat (last (x @ y))] = ()

// Flattening goes through `@`.
let append_flatten (#a:Type) (x y:list (list a))
  : Lemma (flatten (x @ y) == flatten x @ flatten y) [SMTPat (flatten (x @ y))] = ()

// Reversal keeps the length.
let rev_length (#a:Type) (l:list a) : Lemma (length (rev l) = length l) [SMTPat (length (rev l))] =
  ()

// Reversal keeps the elements.
let rev_mem (#a:eqtype) (l:list a) (x:a)
  : Lemma (mem x (rev l) = mem x l) [SMTPat (mem x (rev l))] = ()

// Reversal keeps the counts.
let rev_count (#a:eqtype) (l:list a) (x:a)
  : Lemma (count x (rev l) = count x l) [SMTPat (count x (rev l))] = ()

// Reversal mirrors the positions.
let rec rev_index (#a:Type) (l:list a) (i:nat{i < length l})
  : Lemma (index (rev l) i == index l (length l - 1 - i)) [SMTPat (index (rev l) i)] =
  if i < length (tl l) then rev_index (tl l) i;
  append_index (rev (tl l)) [hd l] i

// Reversal swaps the two sides of `@`.
let rev_append (#a:Type) (x y:list a)
  : Lemma (rev (x @ y) == rev y @ rev x) [SMTPat (rev (x @ y))] = ()

// Reversing twice changes nothing.
let rev_involutive (#a:Type) (l:list a) : Lemma (rev (rev l) == l) [SMTPat (rev (rev l))] = ()

// So only equal lists have equal reversals.
let rev_injective (#a:Type) (x y:list a)
  : Lemma (rev x == rev y ==> x == y) [SMTPat (rev x); SMTPat (rev y)] =
  rev_involutive x;
  rev_involutive y

// Reversal keeps what holds for all.
let rev_for_all (#a:Type) (f:a -> bool) (l:list a)
  : Lemma (for_all f (rev l) = for_all f l) [SMTPat (for_all f (rev l))] = ()

// The two reversals agree.
let rev_acc_rev (#a:Type) (l acc:list a)
  : Lemma (rev_acc l acc == rev l @ acc) [SMTPat (rev_acc l acc)] = ()

// Mapping keeps the length.
let map_length (#a #b:Type) (f:a -> b) (l:list a)
  : Lemma (length (map f l) = length l) [SMTPat (length (map f l))] = ()

// Mapping keeps the positions.
let map_index (#a #b:Type) (f:a -> b) (l:list a) (i:nat{i < length l})
  : Lemma (index (map f l) i == f (index l i)) [SMTPat (index (map f l) i)] = ()

// Mapping goes through `@`.
let map_append (#a #b:Type) (f:a -> b) (x y:list a)
  : Lemma (map f (x @ y) == map f x @ map f y) [SMTPat (map f (x @ y))] = ()

// Filtering adds nothing.
let filter_length (#a:Type) (f:a -> bool) (l:list a)
  : Lemma (length (filter f l) <= length l) [SMTPat (length (filter f l))] = ()

// Filtering keeps just the elements that pass.
let filter_mem (#a:eqtype) (f:a -> bool) (l:list a) (x:a)
  : Lemma (mem x (filter f l) = (f x && mem x l)) [SMTPat (mem x (filter f l))] = ()

// All that is kept passes.
let filter_for_all (#a:Type) (f:a -> bool) (l:list a)
  : Lemma (for_all f (filter f l)) [SMTPat (for_all f (filter f l))] = ()

// Filtering goes through `@`.
let filter_append (#a:Type) (f:a -> bool) (x y:list a)
  : Lemma (filter f (x @ y) == filter f x @ filter f y) [SMTPat (filter f (x @ y))] = ()

// What stands at a position is an element.
let index_mem (#a:eqtype) (l:list a) (i:nat{i < length l})
  : Lemma (mem (index l i) l) [SMTPat (mem (index l i) l)] = ()

// What holds for all holds for each.
let for_all_mem (#a:eqtype) (f:a -> bool) (l:list a) (x:a)
  : Lemma (for_all f l /\ mem x l ==> f x) [SMTPat (for_all f l); SMTPat (mem x l)] = ()

// What holds for one holds for some.
let existsb_mem (#a:eqtype) (f:a -> bool) (l:list a) (x:a)
  : Lemma (mem x l /\ f x ==> existsb f l) [SMTPat (existsb f l); SMTPat (mem x l)] = ()

// What is found is an element.
let find_mem (#a:eqtype) (f:a -> bool) (l:list a) (x:a)
  : Lemma (find f l = Some x ==> mem x l) [SMTPat (find f l); SMTPat (mem x l)] = ()

// `nth` is `index`, within the list.
let nth_index (#a:Type) (l:list a) (i:nat)
  : Lemma (nth l i == (if i < length l then Some (index l i) else None)) [SMTPat (nth l i)] = ()

// There are as many pairs as the shorter list has elements.
let zip_length (#a #b:Type) (xs:list a) (ys:list b)
  : Lemma (length (zip xs ys) = min (length xs) (length ys)) [SMTPat (length (zip xs ys))] = ()

// `init` drops one element.
let init_length (#a:Type) (l:list a{Cons? l})
  : Lemma (length (init l) = length l - 1) [SMTPat (length (init l))] = ()

// `take` gives as many as it can.
let take_length (#a:Type) (n:nat) (l:list a)
  : Lemma (length (take n l) = min n (length l)) [SMTPat (length (take n l))] = ()

// `drop` gives the others.
let drop_length (#a:Type) (n:nat) (l:list a)
  : Lemma (length (drop n l) = max 0 (length l - n)) [SMTPat (length (drop n l))] = ()

// Together they are the list.
let take_drop (#a:Type) (n:nat) (l:list a)
  : Lemma (take n l @ drop n l == l) [SMTPat (take n l @ drop n l)] = ()

// `Set.of_list` has the list's elements.
let set_mem (#a:eqtype) (l:list a)
  : Lemma (forall (x:a). Set.mem x (Set.of_list l) = mem x l) [SMTPat (Set.of_list l)] = ()

// A value is an element just when its count is above zero.
let mem_count (#a:eqtype) (l:list a) (x:a)
  : Lemma (mem x l <==> count x l > 0) [SMTPat (mem x l); SMTPat (count x l)] = ()

// Mapping and reversal commute.
let map_rev (#a #b:Type) (f:a -> b) (l:list a)
  : Lemma (map f (rev l) == rev (map f l)) [SMTPat (map f (rev l))] = ()

// A fold from the left goes through `x`, and then through `y`.
let fold_left_append (#a #b:Type) (f:a -> b -> a) (acc:a) (x y:list b)
  : Lemma (fold_left f acc (x @ y) == fold_left f (fold_left f acc x) y)
    [SMTPat (fold_left f acc (x @ y))] = ()

// A fold from the right goes through `y`, and then through `x`.
let fold_right_append (#a #b:Type) (f:a -> b -> b) (x y:list a) (acc:b)
  : Lemma (fold_right f (x @ y) acc == fold_right f x (fold_right f y acc))
    [SMTPat (fold_right f (x @ y) acc)] = ()

// The image of an element is in the image.
let map_mem (#a #b:eqtype) (f:a -> b) (l:list a) (x:a) : Lemma (mem x l ==> mem (f x) (map f l)) =
  ()

// Two maps are one.
let map_map (#a #b #c:Type) (g:b -> c) (f:a -> b) (l:list a)
  : Lemma (map g (map f l) == map (fun x -> g (f x)) l) = ()

// A list is its `init` and its `last`.
let init_last (#a:Type) (l:list a{Cons? l}) : Lemma (init l @ [last l] == l) = ()

// A common front cancels.
let append_cancel (#a:Type) (front x y:list a) : Lemma (front @ x == front @ y ==> x == y) = ()

// Lists that agree at every position are equal.
let rec index_extensionality (#a:Type) (x y:list a) : Lemma
  (requires length x = length y /\ (forall (i:nat). i < length x ==> index x i == index y i))
  (ensures x == y) =
  if Cons? x then begin
    assert (index x 0 == index y 0);
    assert (forall (i:nat).
              i < length (tl x)
              ==> index x (i + 1) == index (tl x) i /\ index y (i + 1) == index (tl y) i);
    index_extensionality (tl x) (tl y)
  end
