// Polymorphism, functions as values, lemmas with patterns, and refinements inside data.
module Lists

let rec count (#a:eqtype) (x:a) (l:list a) : nat =
  match l with | [] -> 0 | y :: rest -> (if x = y then 1 else 0) + count x rest

let rec sorted (l:list int) : bool =
  match l with | [] | [_] -> true | x :: y :: rest -> x <= y && sorted (y :: rest)

let rec insert (x:int) (l:list int) : list int =
  match l with | y :: rest when y < x -> y :: insert x rest | _ -> x :: l

let rec insert_sorted (x:int) (l:list int) : Lemma
  (requires sorted l)
  (ensures sorted (insert x l))
  [SMTPat (insert x l)] =
  match l with | [] -> () | _ :: rest -> insert_sorted x rest

let rec insert_count (x y:int) (l:list int)
  : Lemma (count y (insert x l) = count y l + (if x = y then 1 else 0))
    [SMTPat (count y (insert x l))] =
  match l with | [] -> () | _ :: rest -> insert_count x y rest

let rec sort (l:list int) : r:list int{sorted r /\ (forall (y:int). count y r = count y l)} =
  match l with | [] -> [] | x :: rest -> insert x (sort rest)

let rec map (f:'a -> 'b) (l:list 'a) : list 'b =
  match l with | [] -> [] | x :: rest -> f x :: map f rest

let rec fusion (f g:int -> int) (l:list int) : Lemma (map g (map f l) = map (fun x -> g (f x)) l) =
  match l with | [] -> () | _ :: rest -> fusion f g rest

let rec sum (l:list nat) : nat = match l with | [] -> 0 | x :: rest -> x + sum rest
let joined (a b:list nat) : nat = sum (a @ b)

type tree = | Node : label:nat -> children:forest -> tree
and forest = | Empty | More : tree -> forest -> forest

let rec size (t:tree) : pos = 1 + sizes (Node?.children t)
and sizes (f:forest) : nat = match f with | Empty -> 0 | More t rest -> size t + sizes rest

// expect: refinement
let negative_inside () : nat = sum [1; -2]

// expect: postcondition
let captures_differ (a b:int) (l:list int)
  : Lemma (map (fun x -> x + a) l = map (fun x -> x + b) l) = ()
