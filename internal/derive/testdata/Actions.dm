// Actions that recurse, that are named like members of the calculus, or that delimit a continuation.
module Actions

let st (a:Type) = int -> M (a * int)
let st_return (a:Type) (x:a) : st a = fun s -> x, s
let st_bind (a b:Type) (m:st a) (f:a -> st b) : st b = fun s -> let x, s' = m s in f x s'

let rec bump (n:nat) : st unit = fun s -> if n = 0 then (), s else bump (n - 1) (s + 1)
let rec drain (l:list int) (s:int) : M (unit * int) =
  match l with | [] -> (), s | x :: rest -> drain rest (s - x)
let rec ping (n:nat) : st bool = fun s -> if n = 0 then true, s else pong (n - 1) (s + 1)
and pong (n:nat) : st bool = fun s -> if n = 0 then false, s else ping (n - 1) s
let rec repeat (#a:Type) (n:nat) (x:a) : st (list a) =
  fun s -> if n = 0 then [], s else let l, s' = repeat (n - 1) x s in x :: l, s' + 1
let rec spend (n:nat) : st nat = if n = 0 then st_return nat 0 else spend (n - 1)
let around (n:nat) (m:unit -> st int) : st int =
  st_bind unit int (bump n) (fun _ -> st_bind int int (m ()) (fun x s -> x, snd (bump n s)))
let weigh (l:list nat) : st int =
  fun s -> s / List.fold_left (fun (sum:pos) (x:nat) -> sum + x) 1 l, s
new_effect {
  LOOP : a:Type -> Effect
  with repr = st
     ; return = st_return
     ; bind = st_bind
     ; bump = bump
     ; drain = drain
     ; ping = ping
     ; repeat = repeat
     ; spend = spend
     ; around = around
     ; weigh = weigh
}

let add (n:int) : st unit = fun s -> (), s + n
let loop_bump_wp () : st int = fun s -> s, s
new_effect {
  IO : a:Type -> Effect
  with repr = st
     ; return = st_return
     ; bind = st_bind
     ; close = add
     ; null = add
     ; ite = add
     ; get = loop_bump_wp
     ; get_elab = add
     ; repr_of = add
}

let sk (a:Type) = (a -> int -> M int) -> int -> M int
let sk_return (a:Type) (x:a) : sk a = fun k s -> k x s
let sk_bind (a b:Type) (m:sk a) (f:a -> sk b) : sk b = fun k s -> m (fun x s' -> f x k s') s
let reset (m:unit -> sk int) : sk int = fun k s -> let r = m () (fun x _ -> x) s in k r s
let shift (#a:Type) (body:(a -> sk int) -> sk int) : sk a =
  fun k s -> body (fun x k' s' -> k' (k x s') s') (fun x _ -> x) s
let callcc (#a #b:Type) (body:(a -> sk b) -> sk a) : sk a = fun k -> body (fun x _ -> k x) k
let lifted (n:nat) : sk unit = fun k s -> let x, s' = bump n s in k x s'
new_effect {
  SK : a:Type -> Effect
  with repr = sk
     ; return = sk_return
     ; bind = sk_bind
     ; reset = reset
     ; shift = shift
     ; callcc = callcc
     ; lifted = lifted
}
