// Union-find on the heap, with path compression. A cell holds its parent, never a later cell.
// Proves that `find` ends and changes no class, and that `union` merges two classes and no others.
module UnionFind

open Heap

let forest (h:heap ref) : prop = forall (r:ref). contains h r ==> sel h r <= r

let rec root (h:heap ref) (r:ref) : top:ref{top <= r} = if sel h r < r then root h (sel h r) else r

let rec root_is_top (h:heap ref) (r:ref)
  : Lemma (sel h (root h r) >= root h r) [SMTPat (root h r)] =
  if sel h r < r then root_is_top h (sel h r)

// Pointing a cell at its own root moves nobody.
let rec shortcut (h:heap ref) (r x:ref)
  : Lemma (root (upd h r (root h r)) x = root h x) [SMTPat (root (upd h r (root h r)) x)] =
  if sel h x < x then shortcut h r (sel h x)

// Pointing a root at an earlier root moves just its class.
let rec link (h:heap ref) (a b x:ref) : Lemma
  (requires root h a = a /\ root h b = b /\ b <= a)
  (ensures root (upd h a b) x = (if root h x = a then b else root h x))
  [SMTPat (root (upd h a b) x)] =
  if sel h x < x then link h a b (sel h x)

let singleton () : HEAP ref ref
  (requires forest)
  (ensures fun h0 (r, h1) ->
    forest h1 /\ fresh r h0 h1 /\ root h1 r = r /\ modifies Set.empty h0 h1) =
  let r = alloc 0 in
  write r r;
  r

let rec find (r:ref) : HEAP ref ref
  (requires fun h -> forest h /\ contains h r)
  (ensures fun h0 (top, h1) ->
    top = root h0 r /\ forest h1 /\ h1.next = h0.next /\ (forall x. root h1 x = root h0 x)) =
  let parent = read r in
  if parent = r then r
  else
    let top = find parent in
    write r top;
    top

let same (h:heap ref) (x y:ref) : bool = root h x = root h y

let union (a b:ref) : HEAP ref unit
  (requires fun h -> forest h /\ contains h a /\ contains h b)
  (ensures fun h0 (_, h1) ->
    let top = min (root h0 a) (root h0 b) in
    forest h1
    /\ h1.next = h0.next
    /\ (forall x. root h1 x = (if same h0 x a || same h0 x b then top else root h0 x))) =
  let ra = find a in
  let rb = find b in
  write (max ra rb) (min ra rb)
