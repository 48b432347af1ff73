// run: reify (or_default 1 0) () gives Inr 4
// run: reify (divide 1 0) () gives Inl "zero"
open Exn

let divide (x y:int) : EXN string int = require (y <> 0) "zero"; x / y

let or_default (x y:int) : EXN string int
  (ensures fun _ r -> r = Inr (if y = 0 then 4 else x / y)) =
  catch (fun () -> divide x y) (fun error -> String.length error)

let handler_never_runs (x:int) : EXN string int =
  catch (fun () -> divide x 2) (fun _ -> assert False; 0)

let rethrows () : EXN int unit (ensures fun _ r -> r = Inl 2) =
  catch (fun () -> raise 1) (fun n -> raise (n + 1))

let rec first_divisor (x:int) (l:list int) : EXN string int (ensures fun _ r -> Nil? l ==> Inl? r) =
  match l with
  | [] -> raise "none"
  | y :: rest -> catch (fun () -> divide x y) (fun _ -> first_divisor x rest)

// expect: assertion confirmed
let handler_runs (x y:int) : EXN string int =
  catch (fun () -> divide x y) (fun _ -> assert False; 0)

// expect: postcondition confirmed
let may_raise (x y:int) : EXN string int (ensures fun _ r -> Inr? r) = divide x y

// expect: division confirmed
let division_is_not_an_exception (y:int) : EXN string int = catch (fun () -> 1 / y) (fun _ -> 0)
