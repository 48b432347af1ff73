// An action is running code, so no proposition steers it.
module GhostActions

let id (a:Type) = unit -> M a
let ret (a:Type) (x:a) : id a = fun _ -> x
let seq (a b:Type) (m:id a) (f:a -> id b) : id b = fun _ -> let x = m () in f x ()
let oracle (n:int) : GTot (id bool) =
  let b = if (forall (k:int). k * k <> n) then true else false in
  fun _ -> b

// expect: effect "GTot"
new_effect { A : a:Type -> Effect with repr = id; return = ret; bind = seq; ask = oracle }

// expect: effect "GTot"
type box = { ask : unit -> int -> GTot (id bool) }
let boxed : box = { ask = fun () -> oracle }
new_effect { B : a:Type -> Effect with repr = id; return = ret; bind = seq; ask = boxed.ask }

// It may take a ghost function, and speak of it.
let claim (p:int -> GTot bool) (n:int{p n}) : id int = fun _ -> n
new_effect { C : a:Type -> Effect with repr = id; return = ret; bind = seq; claim = claim }
