// A heap of references whose cells hold one type: `HEAP int t`. It is `STATE (heap v)`, so the loops
// of `State` serve it, and it lifts to `STEXN (heap v) e` and `TXN (heap v) e`. A reference is
// its address, so cells may hold references, and several kinds of cell make one datatype.
module Heap

// The address of a cell.
type ref = nat

// The cells below `next` have been allocated.
type heap (v:Type) = { next : ref; cells : Map.t ref v }

// A contract reads `(requires fun h0 -> ...) (ensures fun h0 (result, h1) -> ...)`.
effect HEAP (v a:Type) = State.STATE (heap v) a

// The heap with nothing allocated. No `read` sees `filler`.
let empty (#v:Type) (filler:v) : heap v = { next = 0; cells = Map.const filler }

// Whether a reference has been allocated.
let contains (#v:Type) (h:heap v) (r:ref) : bool = r < h.next

// What a cell holds.
let sel (#v:Type) (h:heap v) (r:ref) : v = Map.sel h.cells r

// The heap with one cell replaced.
let upd (#v:Type) (h:heap v) (r:ref) (x:v) : heap v = { h with cells = Map.upd h.cells r x }

// Whether a reference was allocated between two heaps.
let fresh (#v:Type) (r:ref) (h0 h1:heap v) : bool = not (contains h0 r) && contains h1 r

// The frame: every cell of `h0` is still in `h1`, and only those in `changed` may differ.
let modifies (#v:Type) (changed:Set.t ref) (h0 h1:heap v) : prop =
  h0.next <= h1.next
  /\ (forall (r:ref). contains h0 r /\ not (Set.mem r changed) ==> sel h1 r == sel h0 r)

// A fresh reference to `x`.
let alloc (#v:Type) (x:v) : HEAP v ref =
  let h = State.get () in
  State.put { next = h.next + 1; cells = Map.upd h.cells h.next x };
  h.next

// What an allocated cell holds.
let read (#v:Type) (r:ref) : HEAP v v (requires fun h -> contains h r) = sel (State.get ()) r

// Replaces what an allocated cell holds.
let write (#v:Type) (r:ref) (x:v) : HEAP v unit (requires fun h -> contains h r) =
  State.put (upd (State.get ()) r x)

// The whole heap, for an invariant or an assertion to mention.
let snapshot (#v:Type) (_:unit) : HEAP v (heap v) = State.get ()
