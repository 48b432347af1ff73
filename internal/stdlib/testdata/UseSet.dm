// run: disjoint (of_list [1; 2]) (of_list [3]), equal (of_list [1; 2]) (of_list [2; 1; 2]) gives (true, true)
open Set

let apart (a b:t int) (x:int) : unit = assert (disjoint a b /\ mem x a ==> not (mem x b))
let apart_from_parts (a b c:t int) : unit =
  assert (disjoint a (union b c) <==> disjoint a b /\ disjoint c a)
let singletons (x y:int) : unit = assert (disjoint (singleton x) (singleton y) <==> x <> y)
let equal_is_same (a b:t int) : unit = assert (equal a b <==> a == b)
let emptied (x:int) : unit = assert (is_empty (remove x (singleton x)))
let listed (x:int) : unit = assert (mem x (of_list [1; 2]) ==> x < 3)

let from_a_list (l:list int) (x:int{List.mem x l}) : unit = assert (mem x (of_list l))

// expect: assertion confirmed
let always_apart (x y:int) : unit = assert (disjoint (singleton x) (singleton y))
