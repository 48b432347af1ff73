// Definitions that recurse, and take computations.
module Loops

let st (a:Type) = nat -> M (a * nat)
let st_return (a:Type) (x:a) : st a = fun s -> x, s
let st_bind (a b:Type) (m:st a) (f:a -> st b) : st b = fun s -> let x, s' = m s in f x s'
let get () : st nat = fun s -> s, s
let put (n:nat) : st unit = fun _ -> (), n

let rec repeat (n:nat) (body:unit -> st unit) : st unit =
  fun s -> if n = 0 then (), s else let _, s' = body () s in repeat (n - 1) body s'
let rec map (#a #b:Type) (l:list a) (f:a -> st b) : st (list b) =
  match l with
  | [] -> st_return (list b) []
  | x :: rest ->
    fun s ->
      let y, s' = f x s in
      let ys, s2 = map rest f s' in
      y :: ys, s2
let rec first (n:nat) (a b:unit -> st unit) : st unit =
  if n = 0 then st_return unit () else st_bind unit unit (a ()) (fun _ -> second (n - 1) a b)
and second (n:nat) (a b:unit -> st unit) : st unit =
  if n = 0 then st_return unit () else st_bind unit unit (b ()) (fun _ -> first (n - 1) a b)
let rec between (i j:int) (body:int -> st unit) : Tot (st unit) (decreases j - i) =
  fun s -> if i >= j then (), s else between (i + 1) j body (snd (body i s))
let count_down (n:nat) (body:pos -> st unit) : st unit =
  let rec go (i:nat) : st unit = fun s -> if i = 0 then (), s else go (i - 1) (snd (body i s)) in
  go n

new_effect {
  LOOPS : a:Type -> Effect
  with repr = st
     ; return = st_return
     ; bind = st_bind
     ; get = get
     ; put = put
     ; repeat = repeat
     ; map = map
     ; alternate = first
     ; between = between
     ; count_down = count_down
}

let k (a:Type) = (a -> M int) -> M int
let k_return (a:Type) (x:a) : k a = fun k -> k x
let k_bind (a b:Type) (m:k a) (f:a -> k b) : k b = fun k -> m (fun x -> f x k)
let rec each (#a:Type) (l:list a) : k a =
  fun k -> match l with | [] -> 0 | x :: rest -> k x + each rest k
new_effect { SUM : a:Type -> Effect with repr = k; return = k_return; bind = k_bind; each = each }
