// Recursive actions whose elaborations need more than one unfolding of a plain count.
module InState

let st (h a:Type) = h -> M (a * h)
let st_return (h a:Type) (x:a) : st h a = fun state -> x, state
let st_bind (h a b:Type) (m:st h a) (f:a -> st h b) : st h b =
  fun state -> let x, next = m state in f x next

let rec drain (body:unit -> st int unit) : st int unit =
  fun s -> if s <= 0 then (), s else let _, t = body () s in if t < s then drain body t else (), t

let rec replicate (#a:Type) (n:nat) (body:unit -> st int a) : st int (l:list a{List.length l = n}) =
  fun s ->
    if n = 0 then [], s
    else
      let x, t = body () s in
      let rest, u = replicate (n - 1) body t in
      x :: rest, u

let rec fix (#a:Type) (fuel:nat) (step:(int -> st int a) -> int -> st int a) (default:a) (x:int)
  : st int a =
  if fuel = 0 then st_return int a default else step (fix (fuel - 1) step default) x

let rec in_turn (n:nat) (both:(unit -> st int unit) * (unit -> st int unit)) : st int unit =
  let f, g = both in
  if n = 0 then st_return int unit ()
  else st_bind int unit unit (f ()) (fun _ -> in_turn (n - 1) (g, f))

let rec ackermann (m n:nat) (tick:unit -> st int unit) : st int nat =
  fun s ->
    if m = 0 then n + 1, snd (tick () s)
    else if n = 0 then ackermann (m - 1) 1 tick s
    else let r, t = ackermann m (n - 1) tick s in ackermann (m - 1) r tick t

let rec at_last (n:nat) (body:unit -> st int int) : st int (list int) =
  if n = 0 then fun s -> let l, t = replicate 1 body s in l, t else at_last (n - 1) body

let unannotated (n:nat) (body:unit -> st int unit) : st int unit =
  let rec go i s = if i <= 0 then (), s else let _, t = body () s in go (i - 1) t in
  go n

let add (n:int) : st int unit = fun s -> (), s + n

new_effect {
  COUNT : a:Type -> Effect
  with repr = st int
     ; return = st_return int
     ; bind = st_bind int
     ; add = add
     ; drain = drain
     ; replicate = replicate
     ; fix = fix
     ; in_turn = in_turn
     ; ackermann = ackermann
     ; at_last = at_last
     ; unannotated = unannotated
}

let two_ones_and_a_two () : COUNT unit (ensures fun s (_, t) -> t = s + 4) =
  COUNT?.in_turn 3 ((fun () -> COUNT?.add 1), (fun () -> COUNT?.add 2))

let rec fold (h:Type) (#a #b:Type) (f:b -> a -> st h b) (total:b) (l:list a) : st h b =
  match l with
  | [] -> st_return h b total
  | x :: rest -> st_bind h b b (f total x) (fun more -> fold h f more rest)

new_effect {
  CELL (h:Type) : a:Type -> Effect
  with repr = st h; return = st_return h; bind = st_bind h; fold = fold h
}
