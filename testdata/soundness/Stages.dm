// Code between the parameters of a function runs, though its computation may never do.
module Stages
open St

// In an argument whose WP is inferred.
// expect: division
let part (#wp:int -> COUNTER?.wp unit) (f:x:int -> unit -> COUNTER unit (wp x)) : int =
  let g = f 0 in
  1
let crash () : int = part (fun x -> let y = 1 / x in fun () -> COUNTER?.put y)

let fine () : int = part (fun x -> let y = 1 / (1 + abs x) in fun () -> COUNTER?.put y)
let also (d:int) : int = part (fun x () -> COUNTER?.put (x / d))

// It must end.
// expect: termination
let rec loop (n:int) : int = part (fun x -> let y = loop n in fun () -> COUNTER?.put y)

let id (a:Type) = unit -> M a
let ret (a:Type) (x:a) : id a = fun _ -> x
let seq (a b:Type) (m:id a) (f:a -> id b) : id b = fun _ -> let x = m () in f x ()
let half (f:int -> int -> id int) : id int = let g = f 0 in fun _ -> 1
let scale (n:pos) : int -> id int = let y = 100 / n in fun m _ -> y * m
new_effect {
  ID : a:Type -> Effect
  with repr = id; return = ret; bind = seq; half = half; scale = scale
}

// In the argument of an action.
// expect: division
let crash () : ID int = ID?.half (fun x -> let y = 1 / x in fun z -> y + z)

let fine () : ID int = ID?.half (fun x z -> z / x)

// In a definition that is such an argument.
// expect: refinement
let staged (x:pos) : int -> ID int = let y = 1 / x in fun z -> y + z
let crash () : ID int = ID?.half staged

// In the action itself.
// expect: refinement
let crash () : int = let g = ID?.scale 0 in 1

let fine () : ID int = let g = ID?.scale 5 in g 2

// A parameter has its type as soon as it is given.
// expect: refinement
let crash () : ID int = ID?.half (fun (x:pos) (z:int) -> z / x)

// A computation that may never run says nothing by its type.
// expect: division
let share (n:int) (pick:unit -> id (i:nat{i < n})) : id int = fun _ -> 100 / n

let picked (n:int) (pick:unit -> id (i:nat{i < n})) : id int = fun _ -> let i = pick () () in i / n
new_effect { PICK : a:Type -> Effect with repr = id; return = ret; bind = seq; picked = picked }

// Nor does one that only a specification runs.
// expect: effect
let a1 (n:int) (pick:unit -> id (i:nat{i < n})) : id int =
  fun _ -> assert (pick () () >= 0); 100 / n
new_effect { A1 : a:Type -> Effect with repr = id; return = ret; bind = seq; act = a1 }

// expect: effect
let a4 (n:int) (pick:unit -> id (i:nat{i < n})) (k:int{pick () () = k}) : id int = fun _ -> 100 / n
new_effect { A4 : a:Type -> Effect with repr = id; return = ret; bind = seq; act = a4 }

// expect: effect
let a5 (n:int) (pick:unit -> id (i:nat{i < n})) : id int =
  fun _ -> let y : (z:int{z = pick () () \/ True}) = 0 in 100 / n
new_effect { A5 : a:Type -> Effect with repr = id; return = ret; bind = seq; act = a5 }

// An argument whose WP is inferred has its own domain.
// expect: refinement
let part (#wp:int -> COUNTER?.wp unit) (f:x:int -> unit -> COUNTER unit (wp x)) : int =
  let g = f 0 in
  1
let inv (x:pos) (u:unit) : COUNTER unit = COUNTER?.put (1 / x)
let crash () : int = part inv

// A helper's result type cannot run a computation.
// expect: effect
let helper (n:int) (pick:unit -> id (i:nat{i < n})) : id (r:int{pick () () >= 0 /\ n > 0}) =
  fun _ -> 1
let act (n:int) (pick:unit -> id (i:nat{i < n})) : id int =
  fun _ -> let x = helper n pick () in 100 / n
new_effect { ID : a:Type -> Effect with repr = id; return = ret; bind = seq; act = act }
let crash () : ID int = ID?.act 0 (fun () -> 0)

// Nor can its `val`.
// expect: effect
val helper : n:int -> pick:(unit -> id (i:nat{i < n})) -> k:int{pick () () >= k} -> id int
let helper n pick = fun k _ -> 100 / n
let act (n:int) (pick:unit -> id (i:nat{i < n})) : id int = helper n pick 0
new_effect { ID : a:Type -> Effect with repr = id; return = ret; bind = seq; act = act }
let crash () : ID int = ID?.act 0 (fun () -> 0)

// Nor a type argument.
// expect: effect
let nothing (#a:Type) (u:unit) : option a = None
let konst (#a:Type) (x:a) : id a = fun _ -> x
let act (n:int) (pick:unit -> id (i:nat{i < n})) : id int =
  fun _ -> let y = konst #(z:int{pick () () >= z}) 0 () in 100 / n
new_effect { ID : a:Type -> Effect with repr = id; return = ret; bind = seq; act = act }
let crash () : ID int = ID?.act 0 (fun () -> 0)

// A continuation may be given only its first argument.
// expect: refinement
let ks (a:Type) = (a -> int -> M int) -> int -> M int
let ks_return (a:Type) (x:a) : ks a = fun k s -> k x s
let ks_bind (a b:Type) (m:ks a) (f:a -> ks b) : ks b = fun k s -> m (fun x t -> f x k t) s
new_effect { KS : a:Type -> Effect with repr = ks; return = ks_return; bind = ks_bind }
let inverse (m:unit -> ks pos) : ks int =
  fun k s -> m () (fun (x:pos) -> let y = 1 / x in fun t -> k y t) s
new_effect {
  K2 : a:Type -> Effect
  with repr = ks; return = ks_return; bind = ks_bind; inverse = inverse
}
let e () : K2 pos (fun k s p -> k 1 s p) = K2?.reflect (fun k s -> let g = k 0 in k 1 s)
let crash () : K2 int = K2?.inverse (fun () -> e ())

// A continuation has its type only at the results that a contract allows.
// expect: postcondition
let kont (a:Type) = (a -> M nat) -> M nat
let ret (a:Type) (x:a) : kont a = fun k -> k x
let seq (a b:Type) (m:kont a) (f:a -> kont b) : kont b = fun k -> m (fun x -> f x k)
new_effect { K : a:Type -> Effect with repr = kont; return = ret; bind = seq }
let rec one (n:nat) : K int (fun k p -> k 1 p) = if n = 0 then 1 else one (n - 1)
let bad (n:nat) (h:int -> int) : Lemma (requires forall (x:int). h x > x) (ensures False) =
  let r = reify (one n) (fun x -> x) in
  ()
let boom () : Lemma False = bad 0 (fun x -> x + 1)
