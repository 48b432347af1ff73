// Continuations with an answer of type `r`: `CONT int t`. `reify e k` runs `e` and then `k`. An
// `ensures` sees only the answer, so promise `Q` of a result with `Returns`, or with the WP
// `fun k p -> forall x. Q x ==> k x p`.
module Cont

// A computation takes what is to follow it, and gives the answer.
type cont (r a:Type) = (a -> M r) -> M r

private let cont_return (r a:Type) (x:a) : cont r a = fun k -> k x
private let cont_bind (r a b:Type) (m:cont r a) (f:a -> cont r b) : cont r b =
  fun k -> m (fun x -> f x k)
private let cont_halt (r:Type) (#a:Type) (answer:r) : cont r a = fun _ -> answer
private let cont_callcc (r:Type) (#a:Type) (body:(a -> cont r unit) -> cont r a) : cont r a =
  fun k -> body (fun x -> fun _ -> k x) k
private let cont_reset (r:Type) (body:unit -> cont r r) : cont r r =
  fun k -> let answer = body () (fun x -> x) in k answer

// The effect. Each action is also a function below.
new_effect {
  CONT (r:Type) : a:Type -> Effect
  with repr = cont r
     ; return = cont_return r
     ; bind = cont_bind r
     ; halt = cont_halt r
     ; callcc = cont_callcc r
     ; reset = cont_reset r
}

// Code that goes on, once, with a result that meets `post`.
effect Returns (r a:Type) (post:a -> prop) = CONT r a (fun k p -> forall (x:a). post x ==> k x p)

// Drops what was to follow, and gives the answer.
let halt (#r #a:Type) (answer:r) : CONT r a = CONT?.halt answer

// `callcc (fun escape -> ...)` runs the body, in which `escape x` leaves at once with the result `x`.
let callcc = CONT?.callcc

// `reset (fun () -> ...)` runs the body to an answer of its own, so a `halt` in it stops only there.
let reset = CONT?.reset
