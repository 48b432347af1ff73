// run: reify (product [2; 0; 5]) (fun n -> n + 1) gives 1
// run: reify (delimited ()) (fun n -> n) gives 6
open Cont

let safe_div (x y:int) : Returns int int (fun q -> y <> 0 ==> q = x / y) =
  callcc (fun escape -> (if y = 0 then escape 0); x / y)

let rec multiplied (l:list int) : int = match l with | [] -> 1 | x :: rest -> x * multiplied rest

let rec product (l:list int) : Returns int int (fun n -> n = multiplied l) =
  match l with
  | [] -> 1
  | x :: rest -> callcc (fun escape -> (if x = 0 then escape 0); x * product rest)

let stops () : CONT string int (ensures fun _ answer -> answer = "early") = 1 + halt "early"

let delimited () : Returns int int (fun n -> n = 6) = 1 + reset (fun () -> 10 * halt 5)

// expect: division
let no_escape (x y:int) : Returns int int (fun _ -> True) = callcc (fun _ -> x / y)

// expect: postcondition
let halting_is_not_returning () : Returns int int (fun _ -> True) = halt 0
