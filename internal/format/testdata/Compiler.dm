// An expression compiler for a stack machine, proved correct.
module Compiler
open St

type expr = | Num of int | Neg of expr | Add of expr * expr | Sub of expr * expr
type op = | Push of int | Negate | Plus | Minus

new_effect MACHINE = STATE (list int)

let rec eval (e:expr) : int =
  match e with
  | Num n -> n
  | Neg a -> 0 - eval a
  | Add (a, b) -> eval a + eval b
  | Sub (a, b) -> eval a - eval b

let step (o:op) : MACHINE unit =
  match o, MACHINE?.get () with
  | Push n, stack -> MACHINE?.put (n :: stack)
  | Negate, x :: stack -> MACHINE?.put ((0 - x) :: stack)
  | Plus, y :: x :: stack -> MACHINE?.put ((x + y) :: stack)
  | Minus, y :: x :: stack -> MACHINE?.put ((x - y) :: stack)
  | _ -> ()

let rec exec (code:list op) : MACHINE unit =
  match code with | [] -> () | o :: rest -> step o; exec rest

let rec compile (e:expr) (next:list op) : list op =
  match e with
  | Num n -> Push n :: next
  | Neg a -> compile a (Negate :: next)
  | Add (a, b) -> compile a (compile b (Plus :: next))
  | Sub (a, b) -> compile a (compile b (Minus :: next))

let rec correct (e:expr) (next:list op) (stack:list int)
  : Lemma (reify (exec (compile e next)) stack = reify (exec next) (eval e :: stack)) =
  match e with
  | Num _ -> ()
  | Neg a -> correct a (Negate :: next) stack
  | Add (a, b) ->
    correct a (compile b (Plus :: next)) stack;
    correct b (Plus :: next) (eval a :: stack)
  | Sub (a, b) ->
    correct a (compile b (Minus :: next)) stack;
    correct b (Minus :: next) (eval a :: stack)

// expect: postcondition
let subtraction_commutes (a b:int) : Lemma (eval (Sub (Num a, Num b)) = eval (Sub (Num b, Num a))) =
  ()
