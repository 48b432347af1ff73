// Union-find on the heap, with path compression.
// Proves that `find` ends and changes no class, and that `union` merges two classes and no others.
module UnionFind

open Heap

// A cell that points to an earlier one is its child. Any other cell is a root.
let rec root (h:heap ref) (r:ref) : top:ref{top <= r /\ sel h top >= top} =
  if sel h r < r then root h (sel h r) else r

// Pointing a cell at its own root moves nobody. Pointing a root at another moves just its class.
let rec relink (h:heap ref) (r top x:ref) : Lemma
  (requires top <= r /\ sel h top >= top /\ (root h r = top \/ sel h r >= r))
  (ensures root (upd h r top) x = (if root h x = root h r then top else root h x))
  [SMTPat (root (upd h r top) x)] =
  if sel h x < x then relink h r top (sel h x)

let singleton () : HEAP ref ref
  (ensures fun h0 (r, h1) -> fresh r h0 h1 /\ root h1 r = r /\ modifies Set.empty h0 h1) =
  let r = alloc 0 in
  write r r;
  r

let rec find (r:ref) : HEAP ref ref
  (requires fun h -> contains h r)
  (ensures fun h0 (top, h1) ->
    top = root h0 r /\ h1.next = h0.next /\ (forall x. root h1 x = root h0 x)) =
  let parent = read r in
  if parent >= r then r
  else
    let top = find parent in
    write r top;
    top

let same (h:heap ref) (x y:ref) : bool = root h x = root h y

let union (a b:ref) : HEAP ref unit
  (requires fun h -> contains h a /\ contains h b)
  (ensures fun h0 (_, h1) ->
    let top = min (root h0 a) (root h0 b) in
    h1.next = h0.next
    /\ (forall x. root h1 x = (if same h0 x a || same h0 x b then top else root h0 x))) =
  let ra = find a in
  let rb = find b in
  write (max ra rb) (min ra rb)
