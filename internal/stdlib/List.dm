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
  if i = 0 then hd l else index (tl l) (i - 1)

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
  match l with | [] -> None | (other, value) :: rest -> if other = key then Some value else assoc key rest

// The first halves of the pairs, and the second halves.
let rec split (#a #b:Type) (l:list (a * b)) : list a * list b =
  match l with | [] -> [], [] | (x, y) :: rest -> let xs, ys = split rest in x :: xs, y :: ys

// Elements paired by position, as far as the shorter list goes.
let rec zip (#a #b:Type) (xs:list a) (ys:list b) : list (a * b) =
  match xs, ys with | x :: xs, y :: ys -> (x, y) :: zip xs ys | _ -> []

// Lengths add up.
let rec append_length (#a:Type) (x y:list a)
  : Lemma (length (x @ y) = length x + length y) [SMTPat (length (x @ y))] =
  match x with | [] -> () | _ :: rest -> append_length rest y

// An element of `x @ y` is in one of the two.
let append_mem (#a:eqtype) (x y:list a) (z:a)
  : Lemma (mem z (x @ y) = (mem z x || mem z y)) [SMTPat (mem z (x @ y))] = ()

// Reversal keeps the length.
let rec rev_length (#a:Type) (l:list a) : Lemma (length (rev l) = length l) [SMTPat (length (rev l))] = match l with | [] -> () | y :: rest -> rev_length rest; append_length (rev rest) [y]

// Reversal keeps the elements.
let rec rev_mem (#a:eqtype) (l:list a) (x:a) : Lemma (mem x (rev l) = mem x l) [SMTPat (mem x (rev l))] = match l with | [] -> () | y :: rest -> rev_mem rest x; append_mem (rev rest) [y] x

// Reversal swaps the two sides of `@`.
let rev_append (#a:Type) (x y:list a) : Lemma (rev (x @ y) == rev y @ rev x) [SMTPat (rev (x @ y))] = ()

// Reversing twice changes nothing.
let rec rev_involutive (#a:Type) (l:list a) : Lemma (rev (rev l) == l) [SMTPat (rev (rev l))] = match l with | [] -> () | y :: rest -> rev_involutive rest; rev_append (rev rest) [y]

// Mapping keeps the length.
let map_length (#a #b:Type) (f:a -> b) (l:list a) : Lemma (length (map f l) = length l) [SMTPat (length (map f l))] = ()
