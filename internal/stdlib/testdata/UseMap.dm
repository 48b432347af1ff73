// run: sel (of_list 0 [1, 10; 2, 20; 1, 30]) 1 gives 10
open Map

let adjusted (m:t string int) (k:string) : unit =
  assert (sel (adjust m k (fun n -> n + 1)) k = sel m k + 1)
let swapped_back (m:t int int) (i j:int) : unit = assert (swap (swap m i j) j i == m)
let added (m:partial int string) (k:int) : unit =
  assert (contains (add m k "x") k /\ get (add m k "x") k = "x")
let removed (k:int) : unit = assert (remove (add empty k "x") k == empty)
let others_stay (m:partial int int) (i j:int) : unit =
  assert (i <> j ==> contains (remove m i) j = contains m j)

// expect: refinement confirmed
let missing (m:partial int int) : int = get m 0

// expect: assertion confirmed
let updates_commute (m:t int int) (i j:int) : unit = assert (sel (upd (upd m i 1) j 2) i = 1)
