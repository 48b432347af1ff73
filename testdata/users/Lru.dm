// A least-recently-used cache in front of a slow store, for any keys and values.
module Lru

let st (s:Type) (a:Type) = s -> M (a * s)
let return (s a:Type) (x:a) : st s a = fun s0 -> x, s0
let bind (s a b:Type) (m:st s a) (f:a -> st s b) : st s b = fun s0 -> let x, s1 = m s0 in f x s1
let get (s:Type) () : st s s = fun s0 -> s0, s0
let put (s:Type) (s1:s) : st s unit = fun _ -> (), s1

new_effect {
  ST (s:Type) : a:Type -> Effect
  with repr = st s; return = return s; bind = bind s; get = get s; put = put s
}

type entry (k v:Type) = { key : k; value : v }

type cache (k:eqtype) (v:Type) = {
  capacity : pos;
  entries : es:list (entry k v){List.length es <= capacity};
  store : Map.t k v;
  misses : nat
}

let rec find (#k:eqtype) (#v:Type) (x:k) (es:list (entry k v)) : option v =
  match es with
  | [] -> None
  | { key = y; value = found } :: rest -> if x = y then Some found else find x rest

let rec without (#k:eqtype) (#v:Type) (x:k) (es:list (entry k v))
  : r:list (entry k v){forall y. find y r == (if y = x then None else find y es)} =
  match es with | [] -> [] | e :: rest -> if e.key = x then without x rest else e :: without x rest

let rec take (#k:eqtype) (#v:Type) (n:nat) (es:list (entry k v))
  : r:list (entry k v){List.length r <= n
                       /\ (forall y. Some? (find y r) ==> find y r == find y es)} =
  match es with | e :: rest when n > 0 -> e :: take (n - 1) rest | _ -> []

let coherent (#k:eqtype) (#v:Type) (c:cache k v) : prop =
  forall x. match find x c.entries with | Some cached -> cached == Map.sel c.store x | None -> True

let touch (#k:eqtype) (#v:Type) (key:k) (value:v) (c:cache k v) : cache k v = {
  c with
  entries = { key = key; value = value } :: (c.entries |> without key |> take (c.capacity - 1))
}

let read (#k:eqtype) (#v:Type) (x:k) : ST (cache k v) v
  (requires fun c -> coherent c)
  (ensures fun c0 (r, c1) ->
    coherent c1
    /\ r == Map.sel c0.store x
    /\ c1.store == c0.store
    /\ Some? (find x c1.entries)
    /\ c1.misses = c0.misses + (if Some? (find x c0.entries) then 0 else 1)) =
  let c = ST?.get () in
  match find x c.entries with
  | Some hit -> ST?.put (touch x hit c); hit
  | None ->
    let fetched = Map.sel c.store x in
    ST?.put (touch x fetched { c with misses = c.misses + 1 });
    fetched

let write (#k:eqtype) (#v:Type) (x:k) (value:v) : ST (cache k v) unit
  (requires coherent)
  (ensures fun c0 (_, c1) -> coherent c1 /\ c1.store == Map.upd c0.store x value) =
  let c = ST?.get () in
  ST?.put (touch x value { c with store = Map.upd c.store x value })

effect Cached (a:Type) =
  ST (cache string int) a (fun c p -> coherent c /\ (forall r c'. coherent c' ==> p (r, c')))

let rec total_of (names:list string) : Cached int =
  match names with | [] -> 0 | name :: rest -> read name + total_of rest

let second_read_hits (name:string) : ST (cache string int) unit
  (requires coherent)
  (ensures fun c0 (_, c1) -> c1.misses <= c0.misses + 1) =
  let a = read name in
  let b = read name in
  assert (a = b)

let read_your_write (name:string) (n:int) : Cached unit =
  write name n;
  let seen = read name in
  assert (seen = n)

let empty (capacity:pos) : cache string int = {
  capacity = capacity;
  entries = [];
  store = Map.const 0;
  misses = 0
}

// run: misses_of 2 ["a"; "b"; "a"; "c"; "b"] gives 4
let misses_of (capacity:pos) (names:list string) : nat =
  (snd (reify (total_of names) (empty capacity))).misses

// expect: postcondition
let write_behind_the_cache (name:string) (n:int) : Cached unit =
  let c = ST?.get () in
  ST?.put { c with store = Map.upd c.store name n }

// expect: refinement confirmed
let never_evicts (name:string) (c:cache string int) : cache string int = {
  c with
  entries = { key = name; value = 0 } :: c.entries
}
