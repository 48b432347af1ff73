// Code between the parameters of a function runs, though its computation may never do.
module Stages
open St

// In an argument whose WP is inferred.
// expect: division
let part (#wp:int -> COUNTER?.wp unit) (f:x:int -> unit -> COUNTER unit (wp x)) : int =
  let g = f 0 in
  1
let crash () : int = part (fun x -> let y = 1 / x in fun () -> COUNTER?.put y)

let fine () : int = part (fun x -> let y = 1 / (1 + abs x) in fun () -> COUNTER?.put y)
let also (d:int) : int = part (fun x () -> COUNTER?.put (x / d))

// It must end.
// expect: termination
let rec loop (n:int) : int = part (fun x -> let y = loop n in fun () -> COUNTER?.put y)

let id (a:Type) = unit -> M a
let ret (a:Type) (x:a) : id a = fun _ -> x
let seq (a b:Type) (m:id a) (f:a -> id b) : id b = fun _ -> let x = m () in f x ()
let half (f:int -> int -> id int) : id int = let g = f 0 in fun _ -> 1
let scale (n:pos) : int -> id int = let y = 100 / n in fun m _ -> y * m
new_effect {
  ID : a:Type -> Effect
  with repr = id; return = ret; bind = seq; half = half; scale = scale
}

// In the argument of an action.
// expect: division
let crash () : ID int = ID?.half (fun x -> let y = 1 / x in fun z -> y + z)

let fine () : ID int = ID?.half (fun x z -> z / x)

// In a definition that is such an argument.
// expect: refinement
let staged (x:pos) : int -> ID int = let y = 1 / x in fun z -> y + z
let crash () : ID int = ID?.half staged

// In the action itself.
// expect: refinement
let crash () : int = let g = ID?.scale 0 in 1

let fine () : ID int = let g = ID?.scale 5 in g 2
