// An interpreter with variables and exceptions, in state that outlives an exception.
// Proves that it never divides by zero, that it changes only the variables that a program assigns,
// and that a program with no division outside a `Try` raises nothing.
module Interpreter

open StateExn

type expr =
  | Num of int
  | Var of string
  | Add : expr -> expr -> expr
  | Div : expr -> expr -> expr
  | Assign : string -> expr -> expr
  | Try : body:expr -> fallback:expr -> expr

type store = Map.t string int

let rec assigns (x:string) (e:expr) : bool =
  match e with
  | Num _ | Var _ -> false
  | Add a b | Div a b | Try a b -> assigns x a || assigns x b
  | Assign y a -> x = y || assigns x a

let rec safe (e:expr) : bool =
  match e with
  | Num _ | Var _ -> true
  | Add a b -> safe a && safe b
  | Div _ _ -> false
  | Assign _ a | Try _ a -> safe a

let rec eval (e:expr) : STEXN store string int
  (ensures fun s0 (outcome, s1) ->
    (safe e ==> Inr? outcome) /\ (forall x. not (assigns x e) ==> Map.sel s1 x = Map.sel s0 x)) =
  match e with
  | Num n -> n
  | Var x -> Map.sel (get ()) x
  | Add a b -> eval a + eval b
  | Div a b ->
    let n = eval a in
    let d = eval b in
    if d = 0 then raise "division by zero" else n / d
  | Assign x a ->
    let n = eval a in
    modify (fun s -> Map.upd s x n);
    n
  | Try body fallback -> catch (fun () -> eval body) (fun _ -> eval fallback)

let run (e:expr) : either string int = fst (reify (eval e) (Map.const 0))

// The assignment stands, though the division after it fails.
let state_survives () : Lemma (run (Try (Div (Assign "x" (Num 7)) (Num 0)) (Var "x")) = Inr 7) = ()
