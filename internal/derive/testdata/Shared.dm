// Definitions that share a continuation, take a pair of them apart, or hand a computation to another.
module Shared

// Continuations with failure, where the rest of a run is too long to copy into both branches.
let fork (a:Type) = (option a -> M int) -> M int
let fork_return (a:Type) (x:a) : fork a = fun k -> k (Some x)
let fork_bind (a b:Type) (m:fork a) (f:a -> fork b) : fork b =
  fun k -> m (function | None -> k None | Some x -> f x k)
let fork_pick (c:bool) (yes no:unit -> fork int) : fork int =
  fun k ->
    let rest (r:option int) : M int =
      match r with
      | None -> k None
      | Some n ->
        if n > 9 then k (Some (n * n - 1)) else if n < 0 then k (Some (1 - n)) else k (Some (n + 2))
    in
    if c then yes () rest else no () rest
let fork_sum (m:unit -> fork int) : fork int = fun k -> k (Some (m () k + m () (fun _ -> 0)))
new_effect {
  FORK : a:Type -> Effect
  with repr = fork; return = fork_return; bind = fork_bind; pick = fork_pick; sum = fork_sum
}

// A pair of continuations, for success and for failure.
let barrels (a:Type) = ((a -> M int) * (string -> M int)) -> M int
let barrels_return (a:Type) (x:a) : barrels a = fun (ok, _) -> ok x
let barrels_bind (a b:Type) (m:barrels a) (f:a -> barrels b) : barrels b =
  fun (ok, fail) -> m ((fun x -> f x (ok, fail)), fail)
let barrels_catch (#a:Type) (body:unit -> barrels a) (handler:string -> barrels a) : barrels a =
  fun ks -> body () (fst ks, (fun e -> handler e ks))
new_effect {
  BARRELS : a:Type -> Effect
  with repr = barrels; return = barrels_return; bind = barrels_bind; catch = barrels_catch
}

// A pair of computations, one of which takes a continuation.
let twin (a:Type) = ((a -> M int) -> M int) * (int -> M a)
let twin_return (a:Type) (x:a) : twin a = (fun k -> k x), (fun _ -> x)
let twin_bind (a b:Type) (m:twin a) (f:a -> twin b) : twin b =
  let left, right = m in
  (fun k -> left (fun x -> fst (f x) k)), (fun n -> let x = right n in snd (f x) n)
new_effect { TWIN : a:Type -> Effect with repr = twin; return = twin_return; bind = twin_bind }

// State, with an action whose argument is given a computation, and a lift into continuations.
let st (a:Type) = int -> M (a * int)
let st_return (a:Type) (x:a) : st a = fun s -> x, s
let st_bind (a b:Type) (m:st a) (f:a -> st b) : st b = fun s -> let x, s' = m s in f x s'
let st_with_undo (#a:Type) (body:(unit -> st unit) -> st a) : st a =
  fun s -> body (fun () _ -> (), s) s
new_effect {
  ST : a:Type -> Effect
  with repr = st; return = st_return; bind = st_bind; with_undo = st_with_undo
}

let st_to_stk (a:Type) (m:st a) : (a -> int -> M int) -> int -> M int =
  fun k s -> let x, s' = m s in k x s'
let stk (a:Type) = (a -> int -> M int) -> int -> M int
let stk_return (a:Type) (x:a) : stk a = fun k s -> k x s
let stk_bind (a b:Type) (m:stk a) (f:a -> stk b) : stk b = fun k -> m (fun x -> f x k)
new_effect { STK : a:Type -> Effect with repr = stk; return = stk_return; bind = stk_bind }
sub_effect ST ~> STK { lift = st_to_stk }
