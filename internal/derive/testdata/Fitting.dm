// Types that share a sort, and arguments that are passed implicitly.
module Fitting
open State

type task (h:Type) = { name : string; run : unit -> STATE h int }
let storing (#h:Type) (x:h) : task h = { name = "store"; run = fun () -> put x; 1 }
let run_task (t:task nat) : STATE nat int = t.run () + t.run ()

let no_root (n:int) : GTot bool = if (forall (k:int). k * k <> n) then true else false
let no_roots (n:int) : GTot (bool * int) = no_root n, 1
let always (l:list int) : list int = List.filter (fun _ -> true) l
let safe (#wp:Cont.CONT?.wp int int) (f:unit -> Cont.CONT int int wp) : prop =
  wp (fun x p -> x = 1 /\ p 0) (fun _ -> True)
let rec all (p:int -> prop) (l:list int) : prop =
  match l with | [] -> True | x :: r -> p x /\ all p r
let all_between (lo hi:int) (l:list int) : prop =
  all (fun x -> lo <= x /\ x < hi) l /\ all (fun _ -> True) l

let at_zero (f:(#n:int -> int -> int)) : int = f #0 1
let rec find (#n:nat) (l:list int) : int = match l with | [] -> n | _ :: r -> find #n r
let found (l:list int) : int = find #3 l + 1
