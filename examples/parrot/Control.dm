// Control flow in M0 as an effect: a return continuation, and a chain of exception handlers.
module Control

type error = | Overdrawn of int | Missing of string

// How a whole program ends.
type answer = | Finished of int | Reported of error

// What one handler makes of an error: go on after the throw, leave the handled body, or pass.
type verdict = | Fix of int | Unwind of int | Decline
type handler = error -> verdict

// What the whole chain tells the thrower.
type reply = | Resume of int | Stop of answer

let m0 (a:Type) = (error -> M reply) -> (a -> M answer) -> M answer

let m0_return (a:Type) (x:a) : m0 a = fun _ k -> k x
let m0_bind (a b:Type) (m:m0 a) (f:a -> m0 b) : m0 b = fun chain k -> m chain (fun x -> f x chain k)

// The callee gets its return continuation as a function, so it returns by making a call.
let m0_call (a b:Type) (callee:(a -> m0 b) -> m0 a) : m0 a =
  fun chain k -> callee (fun x -> fun _ _ -> k x) chain k

let m0_throw (e:error) : m0 int =
  fun chain k -> match chain e with | Resume v -> k v | Stop answer -> answer

// A chain with one more handler at its near end. `leave` is where the handled body returns to.
let link (h:handler) (leave:int -> M answer) (parent:error -> M reply) (e:error) : M reply =
  match h e with | Fix v -> Resume v | Unwind x -> Stop (leave x) | Decline -> parent e

// Installing a handler does no work until something is thrown.
let m0_handle (h:handler) (body:unit -> m0 int) : m0 int =
  fun parent k -> body () (link h k parent) k

new_effect {
  M0 : a:Type -> Effect
  with repr = m0
     ; return = m0_return
     ; bind = m0_bind
     ; call = m0_call
     ; throw = m0_throw
     ; handle = m0_handle
}

// The end of every chain.
let topmost (e:error) : reply = Stop (Reported e)

// Runs a whole program.
let execute (main:unit -> M0 int) : answer = reify (main ()) topmost Finished
