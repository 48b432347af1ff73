// A local `let rec` sees the variables and the types around it, wherever it stands.
module LocalRecursion
open St

// The type of the recursive call binds `n` too.
let rec outer (n:nat) : COUNTER (r:int{r >= n}) =
  if n = 0 then 0
  else
    let rec inner (k:nat) : COUNTER int =
      let x = outer (n - 1) in
      if k = 0 then x + n else inner (k - 1)
    in
    let _ = inner 2 in
    n

// An inferred type does not take a variable out of its scope.
let at_least (a:int) : COUNTER (r:int{r >= a}) = a
let past_a_pattern (n:nat) : COUNTER int =
  let rec go (k:nat) : COUNTER int =
    if k = 0 then 0 else go (k - 1) + (let a, _ = k, k in at_least a)
  in
  go n
let above (n:int) : list (x:int{x > n}) = [n + 1]
let in_a_group (n:nat) : int =
  let rec first (i:nat) = if i = 0 then [] else List.rev (second (i - 1))
  and second (j:nat) = if j = 0 then above j else first (j - 1) in
  List.length (first n)

// One that nothing calls has the types around it too.
let uncalled (#a:Type) (x:a) : int = let rec g (y:a) : int = 0 in 1

// expect: termination
let partly_called (#a:Type) (x:a) : int =
  let rec g (n:nat) : int = 0
  and h (y:a) : int = h y in
  g 2

// In the refinement of a polymorphic type.
type short (a:Type) =
  l:list a{let rec len (m:list a) : nat = match m with | [] -> 0 | _ :: r -> 1 + len r in len l < 3}
let of_ints : short int = [1]
let of_any (#b:Type) (x:b) : short b = [x; x]
let of_bools : short bool = of_any true

// expect: refinement
let long : short int = [1; 2; 3]

type box (a:Type) =
  | Box : l:list a{let rec len (m:list a) : nat = match m with | [] -> 0 | _ :: r -> 1 + len r in
                   len l < 3} -> box a
let boxed : box int = Box [1]
let contents (#b:Type) (x:box b) : list b = Box?.l x

// expect: refinement
let overfull : box bool = Box [true; true; true]

type never_called (a:Type) =
  x:int{let rec f (n:nat) : nat = if n = 0 then 0 else f (n - 1) in x > 0}
let positive : never_called bool = 1

// expect: termination
type endless (a:Type) = x:a{let rec f (y:a) : int = 1 + f y in f x = 0}

// A type that takes only values stays as it is, whoever uses it.
type upto (n:nat) =
  x:int{let rec sum (k:nat) : nat = if k = 0 then 0 else k + sum (k - 1) in x <= sum n}
let polymorphic (#b:Type) (y:b) : upto 3 = 6
let plain : upto 2 = 3

// In a signature of its own.
val twice : #a:Type -> x:a ->
  l:list a{let rec len (m:list a) : nat = match m with | [] -> 0 | _ :: r -> 1 + len r in len l = 2}
let twice #a x = [x; x]
assume val some : #a:Type -> x:a ->
  l:list a{let rec any (m:list a) : prop = match m with | [] -> False | y :: r -> y == x \/ any r in
           any l}
let not_empty () : Lemma (Cons? (some 1) /\ Cons? (twice true)) = ()
effect Sized (a:Type) (n:nat) =
  Pure (list a)
    (ensures fun l ->
      let rec len (m:list a) : nat = match m with | [] -> 0 | _ :: r -> 1 + len r in
      len l = n)
let single () : Sized int 1 = [7]

// In an effect's arguments and fields.
new_effect SHORT (h:Type) =
  STATE
    (l:list h{let rec len (m:list h) : nat = match m with | [] -> 0 | _ :: r -> 1 + len r in
              len l < 3})
let store () : SHORT int unit = SHORT?.put [1]
new_effect {
  STACK (h:Type) : a:Type -> Effect
  with repr = st (list h)
     ; return = st_return (list h)
     ; bind = st_bind (list h)
     ; depth =
         ((fun _ s ->
           let rec len (m:list h) : nat = match m with | [] -> 0 | _ :: r -> 1 + len r in
           len s, s) <: unit -> st (list h) int)
}
let measured () : Lemma (fst (reify (STACK?.depth bool ()) [true; false]) = 2) = ()
