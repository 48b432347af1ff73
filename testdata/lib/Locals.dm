// Definitions with local recursive functions, which are safe only because of the way to them.
module Locals

let st (a:Type) = nat -> M (a * nat)
let st_return (a:Type) (x:a) : st a = fun s -> x, s
let st_bind (a b:Type) (m:st a) (f:a -> st b) : st b = fun s -> let x, s' = m s in f x s'

let rec fact (n:nat) : int = if n = 0 then 1 else n * fact (n - 1)
let rec fact_positive (n:nat) : Lemma (fact n > 0) = if n > 0 then fact_positive (n - 1)

let under_a_test (d:int) (l:list nat) : st nat =
  fun s ->
    if d <= 0 then 0, s
    else
      let rec total (l:list nat) : nat = match l with | [] -> s / d | x :: r -> x / d + total r in
      total l, s

let under_a_match (o:either int (option int)) (n:nat) : st int =
  match o with
  | Inl 0 | Inr (Some 0) | Inr None -> st_return int 0
  | Inl d | Inr (Some d) ->
    let rec go (i:nat) : int = if i = 0 then 0 else i / d + go (i - 1) in
    st_return int (go n)

let under_a_guard (l:list int) (n:nat) : st bool =
  fun s ->
    match l with
    | d :: _ when d > 3 ->
      let e = d - 1 in
      let rec go (i:int{i <= e}) : Tot int (decreases e - i) =
        if i = e then 10 / e else go (i + 1)
      in
      go 0 > 0, s
    | _ ->
      (n > 0 && (let rec odd (i:nat) : bool = i > 0 && i % n = 1 || i > 0 && odd (i - 1) in odd s)),
      s

let after_a_lemma (n:nat) : st int =
  fun s ->
    fact_positive n;
    let rec go (i:nat) : int = if i = 0 then 0 else i / fact n + go (i - 1) in
    go s, s

let after_a_run (m:unit -> st pos) : st int =
  fun s ->
    let d, s' = m () s in
    let rec even (i:nat) : int = if i = 0 then s' / d else odd (i - 1)
    and odd (i:nat) : int = if i = 0 then 0 else even (i - 1) in
    let rec sum (i:nat) : int = if i = 0 then 0 else even i + sum (i - 1) in
    sum s', s'

let polymorphic (#a:Type) (x:a) (l:list a) : st (list a * int) =
  fun s ->
    let rec size l = match l with | [] -> s | _ :: r -> 1 + size r in
    let rec fill (i:nat) : list a = if i = 0 then l else x :: fill (i - 1) in
    (fill s, size l + size [1; 2]), s

let nested (n:nat) (m:int -> st unit) : st unit =
  let rec rows (i:nat) : st unit =
    fun s ->
      if i = 0 then (), s
      else
        let rec cells (j:nat) : st unit =
          fun s -> if j = 0 then (), s else cells (j - 1) (snd (m (j / i) s))
        in
        let _, s' = cells n s in
        rows (i - 1) s'
  in
  rows n

let with_a_parameter (n:nat) (m:unit -> st unit) : st unit =
  let rec go (i:nat) (next:st unit) : st unit =
    if i = 0 then next else go (i - 1) (st_bind unit unit (m ()) (fun _ -> next))
  in
  go n (st_return unit ())

let both (m:unit -> st int) (n:unit -> st bool) : st unit =
  let skip (#a:Type) (m:st a) : st unit = fun s -> let _, s' = m s in (), s' in
  st_bind unit unit (skip (m ())) (fun _ -> skip (n ()))

let thrice (m:unit -> st unit) : st unit =
  let rec each (#a:Type) (l:list a) : st unit =
    fun s -> match l with | [] -> (), s | _ :: r -> each r (snd (m () s))
  in
  st_bind unit unit (each [1; 2]) (fun _ -> each [true])

let in_two_places (d:int) : st int =
  fun s ->
    let rec size l = match l with | [] -> d | _ :: r -> 1 + size r in
    (if d > 0 then size [true] else size [1]), s

let only_values (n:nat) : st unit =
  let rec go (i:nat) : st unit = fun s -> if i = 0 then (), s else go (i - 1) (s + n) in
  go n

private let triangle (n:nat) : nat =
  let rec go (i:nat) : nat = if i = 0 then 0 else i + go (i - 1) in
  assert (go 0 = 0);
  go n
let in_a_private_function (n:nat) : st unit = fun _ -> (), triangle n

new_effect {
  LOCALS : a:Type -> Effect
  with repr = st
     ; return = st_return
     ; bind = st_bind
     ; under_a_test = under_a_test
     ; under_a_match = under_a_match
     ; under_a_guard = under_a_guard
     ; after_a_lemma = after_a_lemma
     ; after_a_run = after_a_run
     ; polymorphic = polymorphic
     ; nested = nested
     ; with_a_parameter = with_a_parameter
     ; both = both
     ; thrice = thrice
     ; in_two_places = in_two_places
     ; only_values = only_values
     ; in_a_private_function = in_a_private_function
}
