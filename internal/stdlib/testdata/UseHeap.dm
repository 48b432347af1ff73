// run: fst (reify (two_cells ()) (empty 0)) gives 21
open Heap

let incr (r:ref) : HEAP int unit
  (requires fun h -> contains h r)
  (ensures fun h0 (_, h1) -> modifies (Set.singleton r) h0 h1 /\ sel h1 r = sel h0 r + 1) =
  write r (read r + 1)

let swap (#v:Type) (a b:ref) : HEAP v unit
  (requires fun h -> contains h a /\ contains h b)
  (ensures fun h0 (_, h1) ->
    modifies (Set.add a (Set.singleton b)) h0 h1 /\ sel h1 a == sel h0 b /\ sel h1 b == sel h0 a) =
  let x = read a in
  write a (read b);
  write b x

let copy (#v:Type) (r:ref) : HEAP v ref
  (requires fun h -> contains h r)
  (ensures fun h0 (c, h1) -> fresh c h0 h1 /\ modifies Set.empty h0 h1 /\ sel h1 c == sel h0 r) =
  alloc (read r)

let two_cells () : HEAP int int (ensures fun h0 (n, h1) -> n = 21 /\ modifies Set.empty h0 h1) =
  let a = alloc 1 in
  let b = copy a in
  incr b;
  swap a b;
  10 * read a + read b

let add (r:ref) (n:nat) : HEAP int unit
  (requires fun h -> contains h r)
  (ensures fun h0 (_, h1) -> modifies (Set.singleton r) h0 h1 /\ sel h1 r = sel h0 r + n) =
  let h0 = snapshot () in
  State.for_range (fun i h -> modifies (Set.singleton r) h0 h /\ sel h r = sel h0 r + i) 0 n
    (fun _ -> incr r)

let log2 (n:pos) : HEAP int int
  (ensures fun h0 (steps, h1) -> steps >= 0 /\ modifies Set.empty h0 h1) =
  let h0 = snapshot () in
  let left = alloc n in
  let steps = alloc 0 in
  State.while (fun h -> modifies Set.empty h0 h /\ contains h steps /\ sel h steps >= 0)
    (fun h -> sel h left) (fun h -> sel h left > 1) (fun () ->
      write left (read left / 2);
      incr steps);
  read steps

let undone (r:ref) : Transaction.TXN (heap int) string unit
  (requires fun h -> contains h r)
  (ensures fun h0 outcome -> outcome == Inr ((), h0)) =
  Transaction.catch (fun () -> incr r; Transaction.raise "stop") (fun _ -> ())

type node = { value : int; tail : option ref }

let link (x y:int) : HEAP node int (ensures fun _ (r, _) -> r = y) =
  let second = alloc { value = y; tail = None } in
  let first = alloc { value = x; tail = Some second } in
  (read (Some?.v (read first).tail)).value

// expect: precondition confirmed
let dangling (r:ref) : HEAP int int = read r

// expect: assertion confirmed
let aliased (a b:ref) : HEAP int unit (requires fun h -> contains h a /\ contains h b) =
  write a 1;
  write b 2;
  let x = read a in
  assert (x = 1)

// expect: postcondition
let outside_the_frame (a b:ref) : HEAP int unit
  (requires fun h -> contains h a /\ contains h b)
  (ensures fun h0 (_, h1) -> modifies (Set.singleton a) h0 h1) =
  incr b
