// Fibonacci in continuation-passing style.
// run: execute (fun () -> fib_cps 10) gives Finished 55
module Fib
open Control

let rec fib (n:nat) : nat = if n < 2 then n else fib (n - 1) + fib (n - 2)

// Whatever the handlers and the continuation, this passes `fib n` to the continuation.
let rec fib_cps (n:nat) : M0 int (fun _ k p -> k (fib n) p) =
  M0?.call int int (fun return ->
    if n < 2 then return n else return (fib_cps (n - 1) + fib_cps (n - 2)))

// As a whole program, it finishes with `fib n`.
let cps_is_fib (n:nat) : Lemma (execute (fun () -> fib_cps n) = Finished (fib n)) = ()

// A return is a call that never comes back: the throw after it does not happen.
let return_leaves (x:int) (e:error)
  : Lemma
    (execute (fun () -> M0?.call int unit (fun return -> return x; M0?.throw e)) = Finished x) = ()
