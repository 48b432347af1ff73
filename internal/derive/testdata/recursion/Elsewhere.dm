// Recursive actions in a continuation monad and in a pair.
module Elsewhere

let k (a:Type) = (a -> M int) -> M int
let k_return (a:Type) (x:a) : k a = fun c -> c x
let k_bind (a b:Type) (m:k a) (f:a -> k b) : k b = fun c -> m (fun x -> f x c)
let rec times (n:nat) (body:unit -> k unit) : k unit =
  if n = 0 then k_return unit () else k_bind unit unit (body ()) (fun _ -> times (n - 1) body)
new_effect { K : a:Type -> Effect with repr = k; return = k_return; bind = k_bind; times = times }

let two (a:Type) = (unit -> M a) * (unit -> M a)
let two_return (a:Type) (x:a) : two a = (fun _ -> x), (fun _ -> x)
let two_bind (a b:Type) (m:two a) (f:a -> two b) : two b =
  (fun _ -> fst (f (fst m ())) ()), (fun _ -> snd (f (snd m ())) ())
let rec repeat (n:nat) (body:unit -> two unit) : two unit =
  if n = 0 then two_return unit () else two_bind unit unit (body ()) (fun _ -> repeat (n - 1) body)
let rec skip (n:nat) : two unit = if n = 0 then two_return unit () else skip (n - 1)
new_effect {
  TWO : a:Type -> Effect
  with repr = two; return = two_return; bind = two_bind; repeat = repeat; skip = skip
}
